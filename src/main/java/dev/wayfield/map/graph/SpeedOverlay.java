package dev.wayfield.map.graph;

import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.internal.Descriptions;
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
  private final PeakSpeed peak;
  private final int missing;

  /**
   * An edge that is listed twice gets the lower speed.
   *
   * @param strict whether an edge that the graph lacks is refused, or else skipped
   */
  public SpeedOverlay(GraphLayout graph, Edit edit, boolean strict) {
    List<EdgeSpeed> listed = edit.getSpeeds();
    int lacking = 0;
    var byElement = new Int2DoubleOpenHashMap(listed.size());
    for (EdgeSpeed edge : listed) {
      var named = new EdgeRef(edge.getFrom(), edge.getTo(), edge.getId());
      if (!Speeds.isInRange(edge.getSpeed())) {
        throw new MapException(
            "the %s has speed %s, but it must be %s"
                .formatted(Descriptions.edge(named), edge.getSpeed(), Speeds.RANGE));
      }
      int[] arcs = graph.arcsOf(named);
      if (arcs.length == 0 && strict) {
        throw new MapException(
            "the map has no " + Descriptions.edge(named) + "; set skipMissing to skip such edges");
      }
      lacking += arcs.length == 0 ? 1 : 0;
      // The speed of a road must not become that of the footway which runs between the same nodes.
      boolean isForCommonEdges =
          arcs.length > 1
              && edit.getOnly().isEmpty()
              && Arrays.stream(arcs).anyMatch(arc -> graph.audience(arc).includes(null));
      for (int arc : arcs) {
        boolean mayRaise = !isForCommonEdges || graph.audience(arc).includes(null);
        double speed =
            mayRaise ? edge.getSpeed() : Math.min(edge.getSpeed(), graph.speedLimit(arc));
        byElement.mergeDouble(graph.nodeCount() + arc, speed, Math::min);
      }
    }
    missing = lacking;
    elements = byElement.keySet().intStream().sorted().toArray();
    speeds = Arrays.stream(elements).mapToDouble(byElement::get).toArray();
    lowest = Arrays.stream(speeds).min().orElse(Double.POSITIVE_INFINITY);
    peak = findPeak(graph);
  }

  /** An edge with no speed of its own counts as having the highest that any has. */
  private PeakSpeed findPeak(GraphLayout graph) {
    double highest = graph.highestSpeedLimit();
    PeakSpeed found = PeakSpeed.NONE;
    for (int i = 0; i < elements.length && highest != Speeds.UNKNOWN; i++) {
      double limit = Math.min(highest, graph.speedLimit(elements[i] - graph.nodeCount()));
      if (speeds[i] > limit) {
        found = found.max(new PeakSpeed(speeds[i], speeds[i] / limit));
      }
    }
    return found;
  }

  public PeakSpeed peak() {
    return peak;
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
