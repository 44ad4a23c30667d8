package dev.wayfield.formats.graph;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.BooleanParser;
import dev.wayfield.formats.text.DocumentNode;
import dev.wayfield.formats.text.GeoJsonFeature;
import dev.wayfield.formats.text.NumberParser;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.locationtech.jts.geom.Coordinate;

/**
 * One line of a GeoJSON file, with what its properties say about travel on it.
 *
 * @param layer tells bridges and tunnels from the ground
 * @param levels the floors that it is on; none if it does not say
 */
record GeoJsonLine(
    GeoJsonFeature feature,
    List<Coordinate> points,
    Direction direction,
    String layer,
    Set<String> levels) {
  enum Direction {
    FORWARD,
    BACKWARD,
    BOTH,
    NEITHER
  }

  static GeoJsonLine of(MapSource source, GeoJsonFeature feature) {
    List<DocumentNode> positions = feature.coordinates().items();
    if (positions.size() < 2) {
      throw feature
          .coordinates()
          .error("has fewer than two positions", "complete or remove the line");
    }
    DocumentNode properties = feature.properties();
    if (properties.get("cost").exists()) {
      source.ignore("cost properties (a line costs its length)");
    }
    for (String limit : List.of("maxspeed", "speed", "width")) {
      if (properties.get(limit).exists()) {
        source.ignore(limit + " properties, whose unit is not known");
      }
    }
    String levels = word(properties.get(properties.get("floor").exists() ? "floor" : "level"));
    return new GeoJsonLine(
        feature,
        positions.stream().map(GeoJsonFeature::position).toList(),
        direction(source, properties),
        layer(properties),
        Set.copyOf(List.of(StringUtils.split(levels, "; "))));
  }

  /** Whether both may be on one floor. */
  boolean sharesLevelWith(GeoJsonLine other) {
    return levels.isEmpty()
        || other.levels.isEmpty()
        || !Collections.disjoint(levels, other.levels);
  }

  private static Direction direction(MapSource source, DocumentNode properties) {
    if (Set.of("no", "private").contains(word(properties.get("access")))) {
      return Direction.NEITHER;
    }
    Direction stated = statedDirection(source, properties);
    // A table from pgRouting closes a direction by a negative cost.
    boolean forward = stated != Direction.BACKWARD && !isNegative(properties.get("cost"));
    boolean backward = stated != Direction.FORWARD && !isNegative(properties.get("reverse_cost"));
    if (forward) {
      return backward ? Direction.BOTH : Direction.FORWARD;
    }
    return backward ? Direction.BACKWARD : Direction.NEITHER;
  }

  private static Direction statedDirection(MapSource source, DocumentNode properties) {
    DocumentNode oneWay = properties.get(properties.get("oneway").exists() ? "oneway" : "one_way");
    return switch (word(oneWay)) {
      case "" ->
          source.options().oneWay() || word(properties.get("junction")).equals("roundabout")
              ? Direction.FORWARD
              : Direction.BOTH;
      case "ft" -> Direction.FORWARD;
      case "tf", "-1", "reverse", "reversed" -> Direction.BACKWARD;
      case "b", "both" -> Direction.BOTH;
      // Some agencies write F and T for the two directions, and others for false and true.
      case "f", "t" ->
          throw oneWay.error(
              "is " + MapSource.quote(oneWay.text()) + ", which is ambiguous", "write FT, TF or B");
      default -> oneWay.flag(false) ? Direction.FORWARD : Direction.BOTH;
    };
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
    return value.node().isValueNode() ? value.text("").toLowerCase(Locale.ROOT) : "";
  }
}
