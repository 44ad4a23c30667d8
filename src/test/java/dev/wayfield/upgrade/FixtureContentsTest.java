package dev.wayfield.upgrade;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.Planner;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.replay.recording.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's fixture holds every stored form, so that {@link FixturesTest} misses none. */
@ParameterizedClass
@MethodSource("dev.wayfield.upgrade.Fixture#all")
class FixtureContentsTest {
  private final Fixture fixture;
  private final ClusterDump dump;

  FixtureContentsTest(Fixture fixture) throws IOException {
    this.fixture = fixture;
    dump = ClusterDump.read(fixture.dump());
  }

  @Test
  void theStoresHaveEveryKindOfKey() {
    assertThat(keyKinds(keys("keeper")))
        .contains(
            "partitioning", "version", "definition", "page", "named", "timer", "upload", "part");
    assertThat(keyKinds(keys("intake"))).contains("partitioning", "tickets", "agent", "wait");
    assertThat(keyKinds(keys("planner")))
        .contains(
            "settings",
            "handled",
            "version",
            "definition",
            "page",
            "named",
            "slice",
            "table",
            "target",
            "t",
            "p");
    assertThat(keys("planner-backlog"))
        .filteredOn(ClusterDump::isParkedRecord)
        .hasSizeGreaterThan(5);
    assertThat(keys("keeper-backlog"))
        .as("a value in two pieces")
        .anyMatch(key -> key.startsWith("+1/"));
  }

  @Test
  void theStoresHaveEveryKindOfUnfinishedWork() {
    List<Planner> planners = new OfflineService(dump).planners();
    assertThat(planners)
        .as("pending trips")
        .anyMatch(planner -> planner.nextDeadline() <= dump.time());
    assertThat(planners).as("held tables").allMatch(planner -> planner.stats().tables() > 0);
    assertThat(planners.stream().mapToInt(planner -> planner.stats().waitingRequests()).sum())
        .isEqualTo(2);
    assertThat(planners.get(0).mapNames())
        .containsExactly("deck", "field", "floor", "park", "roads", "yard");
    assertThat(keys("keeper"))
        .as("a removed map, changes in parts that are whole, half sent and refused, and timers")
        .contains(
            "version/annex",
            "upload/5/field/field",
            "upload/6/cellar/cellar",
            "upload/5/floor/too-large",
            "timer/5/floor/wet",
            "timer/5/floor/steam")
        .doesNotContain("definition/annex");
  }

  @Test
  void theTripsOfTheFirstStartAreStillOpen() {
    List<Planner> planners = new OfflineService(dump).planners();
    assertThat(planners.stream().mapToInt(planner -> planner.stats().trips()).sum())
        .isGreaterThan(20);
  }

  @Test
  void theStoredTripsUseEveryOption() {
    Stream<RouteRequest> requests =
        new OfflineService(dump)
            .planners().stream().flatMap(planner -> planner.open().stream()).map(Asked::getRequest);
    assertThat(fieldsSet(requests))
        .containsAll(
            fields(
                "RouteRequest",
                "id tag from to goal chase answer follow minMapVersion algorithm heuristic lookahead arriveWithin radius avoid via snap partial smooth switchMargin"));
  }

  @Test
  void theMapsUseEveryField() {
    Planner planner = new OfflineService(dump).planners().get(0);
    assertThat(fieldsSet(planner.mapNames().stream().map(planner::describe)))
        .containsAll(fields("Grid", "rows moves factors frame"))
        .containsAll(fields("Graph", "nodes edges geographic"))
        .containsAll(fields("Edge", "from to cost oneWay width"))
        .containsAll(fields("Mesh", "vertices polygons"))
        .containsAll(fields("Walkable", "outline holes maxPolygonSize"))
        .containsAll(fields("Place", "x y z node"))
        .containsAll(fields("Area", "places box polygon edges"));
  }

  @Test
  void everyInputHasUnreadRecords() {
    assertThat(ClusterDump.INPUTS)
        .allMatch(topic -> dump.topic(topic).stream().anyMatch(log -> !log.unread().isEmpty()));
    assertThat(recordTypes(unread(ClusterDump.JOURNAL, new JournalEntry())))
        .contains("MapChangeSlice", "Asked", "Moved", "Ended", "TargetMoved");
    assertThat(recordTypes(unread(ClusterDump.RELAY, new Relayed())))
        .contains("AgentPosition", "RouteRequest", "ChaseTraffic", "Asked", "Moved", "Ended");
    assertThat(unread(ClusterDump.CHECKPOINTS, new CheckpointPiece()))
        .anyMatch(piece -> !piece.getValues().isEmpty());
  }

  @Test
  void theRecordingStartsFromCheckpointsAndHasEveryKindOfInput() throws IOException {
    try (var recording = Recording.open(fixture.recording())) {
      List<String> keys = new ArrayList<>();
      for (int partition = 0; partition < recording.header().getPartitions(); partition++) {
        recording.startingState(partition).forEach((key, value) -> keys.add(key));
      }
      assertThat(keyKinds(keys))
          .contains(
              "settings",
              "handled",
              "version",
              "definition",
              "page",
              "named",
              "table",
              "target",
              "t",
              "p");
      assertThat(recordTypes(StreamSupport.stream(recording.steps().spliterator(), false)))
          .contains(
              "MapChanged",
              "MapChangeSlice",
              "Asked",
              "Moved",
              "Ended",
              "TargetMoved",
              "NextStep",
              "FullPath");
    }
  }

  private List<String> keys(String store) {
    return dump.stores().get(store).stream().flatMap(values -> values.keySet().stream()).toList();
  }

  private <T extends EventRecord> Stream<T> unread(String topic, T prototype) {
    var codec = new DumpCodec(dump);
    return dump.topic(topic).stream()
        .flatMap(log -> log.unread().stream())
        .map(message -> codec.read(prototype, message));
  }

  private static Set<String> keyKinds(List<String> keys) {
    return keys.stream().map(key -> key.split("/", 2)[0]).collect(toSet());
  }

  private static List<String> fields(String record, String names) {
    return Stream.of(names.split(" ")).map(name -> record + "." + name).toList();
  }

  private static Set<String> recordTypes(Stream<?> values) {
    return values
        .flatMap(FixtureContentsTest::records)
        .map(record -> record.getSchema().getName())
        .collect(toSet());
  }

  /** The fields that differ from their defaults anywhere in the values. */
  private static Set<String> fieldsSet(Stream<?> values) {
    Set<String> found = new TreeSet<>();
    values
        .flatMap(FixtureContentsTest::records)
        .forEach(
            record -> {
              for (Schema.Field field : record.getSchema().getFields()) {
                if (!field.hasDefaultValue()
                    || !String.valueOf(record.get(field.pos()))
                        .equals(String.valueOf(GenericData.get().getDefaultValue(field)))) {
                  found.add(record.getSchema().getName() + "." + field.name());
                }
              }
            });
    return found;
  }

  private static Stream<IndexedRecord> records(@Nullable Object value) {
    if (value instanceof IndexedRecord record) {
      return Stream.concat(
          Stream.of(record),
          record.getSchema().getFields().stream()
              .flatMap(field -> records(record.get(field.pos()))));
    }
    return value instanceof List<?> list
        ? list.stream().flatMap(FixtureContentsTest::records)
        : Stream.empty();
  }
}
