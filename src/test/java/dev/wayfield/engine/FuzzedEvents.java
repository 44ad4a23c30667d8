package dev.wayfield.engine;

import static java.util.Map.entry;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;

/**
 * Turns any bytes into events that the schemas allow. Most fields get a likely value, so that the
 * few odd ones reach deep into the planner before something refuses them.
 */
final class FuzzedEvents {
  /** One map of each kind, all about the square from 0,0 to 4,4. */
  static final List<MapChange> MAPS =
      Stream.of(
              "'map':'m','define':{'grid':{'rows':['.....','.@@..','.....','..@.@','...@.']}}",
              "'map':'m','define':{'grid':{'rows':['.2.','.@9','...'],'moves':'CUT_CORNERS','frame':{'originX':0,'originY':0,'resolution':1.5}}}",
              graph(false),
              graph(true),
              "'map':'m','define':{'walkable':{'maxPolygonSize':2,'outline':[{'x':0,'y':0},{'x':4,'y':0},{'x':4,'y':4},{'x':0,'y':4}],'holes':[[{'x':1,'y':1},{'x':3,'y':1},{'x':2,'y':3}]]}}")
          .map(JsonEvents::change)
          .toList();

  private static final List<Double> ODD_NUMBERS =
      List.of(
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.MAX_VALUE,
          Double.MIN_VALUE,
          -0.0,
          -1.0,
          1e-9,
          0.01,
          0.5,
          90.0,
          180.0,
          1e4,
          0x1p31,
          1e12,
          1e100,
          -1e100);
  private static final List<Long> ODD_LONGS =
      List.of(Long.MIN_VALUE, -1L, 30_000L, 3_600_000L, 1L << 31, Long.MAX_VALUE);
  private static final List<String> NAMES = List.of("a", "b", "c", "a", "b", "c", "d", "");
  private static final Map<String, List<String>> WORDS =
      Map.of(
          "map", List.of("m", "m", "m", "m", "m", "m", "m", "other"),
          "rows", List.of("...", ".@.", "19.", "@@@", "", "x"),
          "algorithm", Arrays.stream(Algorithm.values()).map(Algorithm::label).toList(),
          "heuristic", Arrays.stream(Heuristic.values()).map(Heuristic::label).toList());

  /** The optional fields that are usually given, and the chance of that in 16. */
  private static final Map<String, Integer> USUAL =
      Map.ofEntries(
          entry("map", 16),
          entry("at", 16),
          entry("x", 16),
          entry("y", 16),
          entry("to", 12),
          entry("from", 10),
          entry("follow", 10),
          entry("sources", 15),
          entry("targets", 8),
          entry("goals", 3),
          entry("within", 10),
          entry("edits", 14),
          entry("area", 14),
          entry("name", 8),
          entry("box", 8),
          entry("algorithm", 6),
          entry("grid", 4),
          entry("graph", 4),
          entry("mesh", 4),
          entry("walkable", 4));

  private final ByteBuffer bytes;

  private FuzzedEvents(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  static List<EventRecord> of(byte[] bytes) {
    var source = new FuzzedEvents(bytes);
    List<Schema> types =
        List.of(
            RouteRequest.getClassSchema(),
            Query.getClassSchema(),
            AgentPosition.getClassSchema(),
            MapChange.getClassSchema());
    List<EventRecord> events = new ArrayList<>();
    events.add(source.pick(MAPS));
    while (source.bytes.hasRemaining()) {
      events.add((EventRecord) source.value(source.pick(types), ""));
    }
    return events;
  }

  private Object value(Schema schema, String field) {
    return switch (schema.getType()) {
      case RECORD -> record(schema);
      case UNION -> value(schema.getTypes().get(1), field);
      case ARRAY ->
          Stream.generate(() -> value(schema.getElementType(), field))
              .limit(1 + below(below(5) + 1))
              .toList();
      case ENUM -> SpecificData.get().createEnum(pick(schema.getEnumSymbols()), schema);
      case STRING -> pick(WORDS.getOrDefault(field, NAMES));
      case BYTES -> ByteBuffer.allocate(below(3));
      case BOOLEAN -> true;
      case INT -> below(5) - 1;
      case LONG -> below(4) == 0 ? pick(ODD_LONGS) : (long) below(20);
      case DOUBLE -> below(8) == 0 ? pick(ODD_NUMBERS) : below(9) / 2.0;
      default -> throw new AssertionError(schema);
    };
  }

  private Object record(Schema schema) {
    var record = (IndexedRecord) SpecificData.get().newRecord(null, schema);
    for (Schema.Field field : schema.getFields()) {
      boolean given = !field.hasDefaultValue() || below(16) < USUAL.getOrDefault(field.name(), 1);
      record.put(
          field.pos(),
          given
              ? value(field.schema(), field.name())
              : SpecificData.get()
                  .deepCopy(field.schema(), SpecificData.get().getDefaultValue(field)));
    }
    return record;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Past the end of the bytes, every choice is the last, which leaves optional fields out. */
  private int below(int bound) {
    return bytes.hasRemaining() ? Byte.toUnsignedInt(bytes.get()) % bound : bound - 1;
  }

  private static String graph(boolean geographic) {
    return "'map':'m','define':{'graph':{'geographic':%s,".formatted(geographic)
        + "'nodes':[{'id':'a','x':0,'y':0},{'id':'b','x':4,'y':0},{'id':'c','x':4,'y':4},{'id':'d','x':0,'y':4}],"
        + "'edges':[{'from':'a','to':'b','width':2},{'from':'b','to':'c','cost':0},{'from':'c','to':'d','oneWay':true},{'from':'a','to':'c'}]}}";
  }
}
