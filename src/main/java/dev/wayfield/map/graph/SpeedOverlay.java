package dev.wayfield.map.graph;

import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Speeds;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;

/** The speeds of one {@code SPEED} edit, on the arcs of one layout. It is immutable. */
public final class SpeedOverlay {
  private final int[] elements;
  private final double[] speeds;
  private final double lowest;
  private final int missing;

  /**
   * An edge that is listed twice gets the lower speed.
   *
   * @param strict whether an edge that the graph lacks is refused, or else skipped
   */
  public SpeedOverlay(GraphLayout graph, List<EdgeSpeed> listed, boolean strict) {
    int lacking = 0;
    var byElement = new Int2DoubleOpenHashMap(listed.size());
    for (EdgeSpeed edge : listed) {
      String what = "edge from '" + edge.getFrom() + "' to '" + edge.getTo() + "'";
      if (!Speeds.isInRange(edge.getSpeed())) {
        throw new MapException(
            "the %s has speed %s, but it must be %s"
                .formatted(what, edge.getSpeed(), Speeds.RANGE));
      }
      int[] arcs = graph.arcsBetween(edge.getFrom(), edge.getTo());
      if (arcs.length == 0 && strict) {
        throw new MapException("the map has no " + what + "; set skipMissing to skip such edges");
      }
      lacking += arcs.length == 0 ? 1 : 0;
      for (int arc : arcs) {
        byElement.mergeDouble(graph.nodeCount() + arc, edge.getSpeed(), Math::min);
      }
    }
    missing = lacking;
    elements = byElement.keySet().intStream().sorted().toArray();
    speeds = Arrays.stream(elements).mapToDouble(byElement::get).toArray();
    lowest = Arrays.stream(speeds).min().orElse(Double.POSITIVE_INFINITY);
  }

  /** Sorted. Not to be changed. */
  public int[] elements() {
    return elements;
  }

  /** How many of the listed edges the graph lacks. */
  public int missing() {
    return missing;
  }

  public double lowest() {
    return lowest;
  }

  /** Lowers the speeds of its elements to its own, in an array of all elements. */
  public void lower(double[] byElement) {
    for (int i = 0; i < elements.length; i++) {
      byElement[elements[i]] = Math.min(byElement[elements[i]], speeds[i]);
    }
  }
}
