package dev.wayfield.cli.options;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Places as they are written on a command line: {@code X,Y}, {@code X,Y,Z}, {@code X,Y@FLOOR} or a
 * node's id.
 */
public final class PlaceSyntax {
  private static final String NUMBER = "\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*";
  private static final Pattern NUMBERS =
      Pattern.compile("(?<numbers>" + NUMBER + "(," + NUMBER + "){1,3})(@(?<floor>.+))?");

  private PlaceSyntax() {}

  /** On a graph a node's id wins, even one that looks like coordinates. */
  public static Place parse(String option, String text, boolean graph, Predicate<String> isNode) {
    double[] numbers = numbers(text);
    boolean coordinates = numbers.length == 2 || numbers.length == 3;
    if (graph && (!coordinates || isNode.test(text))) {
      return Places.node(text);
    }
    if (!coordinates) {
      throw CommandException.badInput(
          "%s is '%s', but a place on this map is X,Y, such as 3,4".formatted(option, text));
    }
    Place place = Places.of(numbers[0], numbers[1], numbers.length == 3 ? numbers[2] : null, null);
    place.setFloor(floor(text));
    return place;
  }

  public static Place parse(String option, String text, MapDefinition map) {
    Graph graph = map.getGraph();
    return parse(
        option,
        text,
        graph != null,
        id -> graph != null && graph.getNodes().stream().anyMatch(node -> node.getId().equals(id)));
  }

  /** The two to four numbers of a comma list; none if the text is anything else. */
  public static double[] numbers(String text) {
    Matcher list = NUMBERS.matcher(text);
    return list.matches()
        ? Arrays.stream(list.group("numbers").split(",", -1))
            .mapToDouble(Double::parseDouble)
            .toArray()
        : new double[0];
  }

  /** The floor that follows a comma list, if any. */
  static @Nullable String floor(String text) {
    Matcher list = NUMBERS.matcher(text);
    return list.matches() ? list.group("floor") : null;
  }
}
