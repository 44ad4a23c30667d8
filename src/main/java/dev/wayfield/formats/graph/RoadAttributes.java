package dev.wayfield.formats.graph;

import dev.wayfield.events.Edge;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.BooleanParser;
import dev.wayfield.formats.text.Quantities;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What an edge of a GeoJSON, GraphML or CSV file says about who may use it and how fast, in the
 * names that exports of road data share. Where OSMnx has merged roads and lists their values, the
 * strictest holds.
 *
 * @param speed in metres a second
 */
record RoadAttributes(
    boolean closed, boolean destinationOnly, @Nullable Double width, @Nullable Double speed) {
  /** From the least to the most. */
  private enum Access {
    CLOSED,
    DESTINATION,
    OPEN
  }

  private static final List<String> NAMES =
      List.of(
          "access",
          "closed",
          "blocked",
          "width",
          "speed_kph",
          "speed_kmh",
          "speed_mph",
          "maxspeed");

  private static final int NOTED_NAMES = 30;

  /** {@code attributes} gives the value of a name in lower case, or an empty text. */
  static RoadAttributes of(MapSource source, UnaryOperator<String> attributes) {
    String values = attributes.apply("access");
    Access access =
        values.isEmpty()
            ? Access.OPEN
            : valuesIn(values)
                .map(value -> access(source, value))
                .min(Comparator.naturalOrder())
                .orElse(Access.OPEN);
    Double width = lowest(source, attributes.apply("width"), Quantities::metres, "widths");
    Double kmh = lowest(source, speedText(attributes), Quantities::kmh, "speeds");
    return new RoadAttributes(
        access == Access.CLOSED
            || isSet(attributes.apply("closed"))
            || isSet(attributes.apply("blocked")),
        access == Access.DESTINATION,
        // Tables that cannot hold an empty cell write 0.
        width == null || width == 0 ? null : width,
        kmh == null
            ? null
            : GraphBuilder.speedLimit(source, kmh / Quantities.KMH_PER_METRE_A_SECOND));
  }

  /**
   * Names the attributes of a file's edges that neither this class nor their reader uses, since one
   * of them may be meant to limit travel.
   */
  static void noteUnused(MapSource source, Stream<String> attributes, List<String> usedByReader) {
    List<String> unused =
        attributes
            .distinct()
            .filter(
                name ->
                    Stream.concat(NAMES.stream(), usedByReader.stream())
                        .noneMatch(name::equalsIgnoreCase))
            .filter(name -> !name.equalsIgnoreCase("name"))
            .map(MapSource::quote)
            .toList();
    if (!unused.isEmpty()) {
      source.note(
          "ignored what edges have as " + Descriptions.shortened(unused, NOTED_NAMES, ", "));
    }
  }

  private static boolean isSet(String flags) {
    return valuesIn(flags)
        .anyMatch(flag -> !flag.isEmpty() && !Boolean.FALSE.equals(BooleanParser.parse(flag)));
  }

  RoadAttributes withSpeed(@Nullable Double other) {
    return new RoadAttributes(closed, destinationOnly, width, other);
  }

  void applyTo(Edge edge) {
    edge.setDestinationOnly(destinationOnly);
    edge.setWidth(width);
    edge.setSpeed(speed);
  }

  private static String speedText(UnaryOperator<String> attributes) {
    String mph = attributes.apply("speed_mph");
    return StringUtils.defaultString(
        StringUtils.firstNonEmpty(
            attributes.apply("speed_kph"),
            attributes.apply("speed_kmh"),
            mph.isEmpty() ? "" : mph + " mph",
            attributes.apply("maxspeed")));
  }

  /**
   * One road may have several values, as in {@code private;delivery}. The one that allows most
   * holds.
   */
  private static Access access(MapSource source, String values) {
    return Arrays.stream(values.split(";", -1))
        .map(
            value ->
                switch (value.strip()) {
                  case "yes",
                      "y",
                      "true",
                      "1",
                      "open",
                      "all",
                      "permissive",
                      "designated",
                      "official",
                      "public",
                      "" ->
                      Access.OPEN;
                  case "destination", "delivery", "customers", "discouraged" -> Access.DESTINATION;
                  case "no",
                      "false",
                      "private",
                      "permit",
                      "agricultural",
                      "forestry",
                      "emergency" ->
                      Access.CLOSED;
                  default -> {
                    source.note(
                        "closed the roads whose access is not a known word; write yes to open them");
                    yield Access.CLOSED;
                  }
                })
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  private static @Nullable Double lowest(
      MapSource source, String text, ToDoubleFunction<String> parser, String things) {
    if (text.isEmpty()) {
      return null;
    }
    OptionalDouble lowest =
        valuesIn(text)
            .flatMap(value -> Arrays.stream(value.split(";", -1)))
            .map(String::strip)
            .mapToDouble(parser)
            .filter(Double::isFinite)
            .min();
    if (lowest.isEmpty()) {
      source.ignore(things + " that are not numbers");
    }
    return lowest.isPresent() ? lowest.getAsDouble() : null;
  }

  /** The items of a list as Python or JSON writes it, or else the one value. */
  private static Stream<String> valuesIn(String text) {
    return text.startsWith("[")
        ? Arrays.stream(StringUtils.split(text, "[],")).map(item -> StringUtils.strip(item, " '\""))
        : Stream.of(text);
  }
}
