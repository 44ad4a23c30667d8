package dev.wayfield.formats.graph;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.BooleanParser;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import dev.wayfield.formats.text.NumberParser;
import dev.wayfield.formats.text.Quantities;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/**
 * One line of a GeoJSON file, with what its properties say about travel on it.
 *
 * @param cost of the whole line, or null if that is its length; {@code reverseCost} is that of the
 *     way back
 * @param layer tells bridges and tunnels from the ground
 * @param levels the floors that it is on; none if it does not say
 */
record GeoJsonLine(
    GeoJsonFeature feature,
    List<Coordinate> points,
    Direction direction,
    @Nullable Double cost,
    @Nullable Double reverseCost,
    RoadAttributes road,
    @Nullable String id,
    String layer,
    Set<String> levels) {
  enum Direction {
    FORWARD,
    BACKWARD,
    BOTH,
    NEITHER
  }

  /** The properties that are read, beside the attributes of roads. */
  static final List<String> PROPERTIES =
      List.of(
          "cost",
          "reverse_cost",
          "oneway",
          "one_way",
          "directed",
          "two_way",
          "twoway",
          "bidirectional",
          "junction",
          "id",
          "speed",
          "floor",
          "level",
          "layer",
          "bridge",
          "tunnel");

  static GeoJsonLine of(MapSource source, GeoJsonFeature feature, ColumnChoice choice) {
    List<DocumentNode> positions = feature.coordinates().items();
    if (positions.size() < 2) {
      throw feature
          .coordinates()
          .error("has fewer than two positions", "complete or remove the line");
    }
    DocumentNode properties = feature.properties();
    DocumentNode cost = property(properties, choice, CsvColumn.COST, "cost");
    DocumentNode back = property(properties, choice, CsvColumn.REVERSE_COST, "reverse_cost");
    DocumentNode reverseCost = text(back).isEmpty() ? cost : back;
    RoadAttributes road = road(source, properties, choice);
    Direction stated =
        statedDirection(
            source,
            properties,
            property(properties, choice, CsvColumn.ONE_WAY, "oneway", "one_way", "directed"));
    String id = text(property(properties, choice, CsvColumn.EDGE_ID, "id"));
    String levels = word(properties.first("floor", "level"));
    return new GeoJsonLine(
        feature,
        positions.stream().map(GeoJsonFeature::position).toList(),
        road.closed() ? Direction.NEITHER : direction(stated, cost, reverseCost),
        number(cost),
        number(reverseCost),
        road,
        id.isEmpty() ? null : id,
        layer(properties),
        Set.copyOf(List.of(StringUtils.split(levels, "; "))));
  }

  /** Whether both may be on one floor. */
  boolean sharesLevelWith(GeoJsonLine other) {
    return levels.isEmpty()
        || other.levels.isEmpty()
        || !Collections.disjoint(levels, other.levels);
  }

  /** The property that {@code --columns} names for a purpose, or else one of its usual ones. */
  private static DocumentNode property(
      DocumentNode properties, ColumnChoice choice, CsvColumn purpose, String... usual) {
    String chosen = choice.heading(purpose);
    return chosen == null ? properties.first(usual) : properties.get(chosen);
  }

  private static RoadAttributes road(
      MapSource source, DocumentNode properties, ColumnChoice choice) {

    DocumentNode width = property(properties, choice, CsvColumn.WIDTH, "width");
    RoadAttributes usual =
        RoadAttributes.of(
            source, name -> wordOrList(name.equals("width") ? width : properties.get(name)));
    double speed = ownSpeed(source, properties, choice);
    return Double.isNaN(speed) ? usual : usual.withSpeed(GraphBuilder.speedLimit(source, speed));
  }

  /** In metres a second; NaN if the {@code speed} property does not say. */
  private static double ownSpeed(MapSource source, DocumentNode properties, ColumnChoice choice) {
    String speed = word(property(properties, choice, CsvColumn.SPEED, "speed"));
    double bare = NumberParser.parse(speed);
    if (Double.isNaN(bare)) {
      return Quantities.kmh(speed) / Quantities.KMH_PER_METRE_A_SECOND;
    }
    if (choice.heading(CsvColumn.SPEED) == null) {
      source.ignore(
          "speed properties with no unit (if they are metres a second, pass --columns speed=speed)");
      return Double.NaN;
    }
    return bare;
  }

  private static Direction direction(
      Direction stated, DocumentNode cost, DocumentNode reverseCost) {
    // A table from pgRouting closes a direction by a negative cost.
    boolean forward =
        (stated == Direction.FORWARD || stated == Direction.BOTH) && !isNegative(cost);
    boolean backward =
        (stated == Direction.BACKWARD || stated == Direction.BOTH) && !isNegative(reverseCost);
    if (forward) {
      return backward ? Direction.BOTH : Direction.FORWARD;
    }
    return backward ? Direction.BACKWARD : Direction.NEITHER;
  }

  private static Direction statedDirection(
      MapSource source, DocumentNode properties, DocumentNode oneWay) {
    return switch (wordOrList(oneWay)) {
      case "" -> isOneWayUnlessStated(source, properties) ? Direction.FORWARD : Direction.BOTH;
      case "ft" -> Direction.FORWARD;
      case "tf", "-1", "reverse", "reversed" -> Direction.BACKWARD;
      case "b", "both", "alternating" -> Direction.BOTH;
      // Its direction changes with the time of day, so neither can be relied on.
      case "reversible" -> Direction.NEITHER;
      // Some agencies write F and T for the two directions, and others for false and true.
      case "f", "t" ->
          throw oneWay.error(
              "is " + MapSource.quote(oneWay.text()) + ", which is ambiguous", "write FT, TF or B");
      default -> oneWay.flag(false) ? Direction.FORWARD : Direction.BOTH;
    };
  }

  private static boolean isOneWayUnlessStated(MapSource source, DocumentNode properties) {
    DocumentNode twoWay = properties.first("two_way", "twoway", "bidirectional");
    return text(twoWay).isEmpty()
        ? source.options().oneWay()
            || word(properties.get("junction")).matches("roundabout|circular")
        : !twoWay.flag(true);
  }

  private static String layer(DocumentNode properties) {
    String layer = word(properties.get("layer"));
    // QGIS writes the name of a line's source under the same heading.
    if (layer.matches("-?[1-9]")) {
      return layer;
    }
    return isSet(properties.get("bridge")) ? "1" : isSet(properties.get("tunnel")) ? "-1" : "0";
  }

  private static boolean isSet(DocumentNode flag) {
    return !word(flag).isEmpty() && !Boolean.FALSE.equals(BooleanParser.parse(word(flag)));
  }

  private static boolean isNegative(DocumentNode cost) {
    return NumberParser.parse(word(cost)) < 0;
  }

  private static String word(DocumentNode value) {
    return text(value).toLowerCase(Locale.ROOT);
  }

  private static String wordOrList(DocumentNode value) {
    return value.node().isArray() ? value.node().toString().toLowerCase(Locale.ROOT) : word(value);
  }

  private static String text(DocumentNode value) {
    return value.node().isValueNode() ? value.text("") : "";
  }

  private static @Nullable Double number(DocumentNode value) {
    return text(value).isEmpty() ? null : value.number();
  }
}
