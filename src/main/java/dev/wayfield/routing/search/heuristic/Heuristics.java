package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.WeightEstimator;
import java.util.Arrays;

/** Turns a named heuristic into the estimate for one query. */
public final class Heuristics {
  static final WeightEstimator ZERO = node -> 0;

  /** No estimate is higher, so that adding one to a route's weight cannot overflow. */
  static final long MAX = 1L << 60;

  /** More goals than this are taken in groups, or the estimate would cost more than it saves. */
  private static final int MAX_GROUPS = 16;

  /** On a smaller graph, any search is quick. */
  private static final int MIN_NODES_FOR_LANDMARKS = 256;

  private Heuristics() {}

  public static boolean canOverestimate(Heuristic heuristic, Network network) {
    return heuristic != Heuristic.ZERO
        && metric(heuristic, network.layout()).canOverestimateOn(network);
  }

  public static boolean usesLandmarks(Heuristic heuristic, Layout layout) {
    return heuristic == Heuristic.LANDMARKS
        || (heuristic == Heuristic.AUTO
            && layout instanceof ArcLayout
            // A cut mesh lasts only until the next edit, which is too short to repay landmarks.
            && layout.uncut().equals(layout)
            && layout.nodeCount() >= MIN_NODES_FOR_LANDMARKS);
  }

  /** An estimate for the query's states. It is consistent unless it {@link #canOverestimate}. */
  public static WeightEstimator of(Heuristic heuristic, SearchQuery query) {
    Network network = query.network();
    WeightEstimator ofNode =
        heuristic == Heuristic.ZERO
            ? ZERO
            : LinkHeuristic.to(
                query.goals(), network, goals -> toNearest(heuristic, network, goals));
    StateNetwork states = query.states();
    return query.isOnNodes() ? ofNode : state -> ofNode.from(states.nodeOf(state));
  }

  /** By the straight line to the nearest of some sorted nodes, as if there were no links. */
  static WeightEstimator straightLine(Network network, int[] goals) {
    return toNearest(Heuristic.EUCLIDEAN, network, goals);
  }

  /** By the steps to the box around some cells of a grid, as if there were no links. */
  public static WeightEstimator overOpenGround(Network network, int[] goals) {
    return BoxHeuristics.of(tightestSafeMetric(network.layout()), network, goals);
  }

  private static WeightEstimator toNearest(Heuristic heuristic, Network network, int[] goals) {
    if (goals.length == 1) {
      return toGroup(heuristic, network, goals);
    }
    // Goals are sorted, and nodes with near numbers tend to lie near each other.
    var groups = new WeightEstimator[Math.min(MAX_GROUPS, goals.length)];
    for (int i = 0; i < groups.length; i++) {
      int first = i * goals.length / groups.length;
      int end = (i + 1) * goals.length / groups.length;
      groups[i] = toGroup(heuristic, network, Arrays.copyOfRange(goals, first, end));
    }
    return node -> {
      long nearest = Network.NO_WAY;
      for (WeightEstimator group : groups) {
        nearest = Math.min(nearest, group.from(node));
      }
      return nearest;
    };
  }

  private static WeightEstimator toGroup(Heuristic heuristic, Network network, int[] goals) {
    WeightEstimator byDistance =
        BoxHeuristics.of(metric(heuristic, network.layout()), network, goals);
    if (!usesLandmarks(heuristic, network.layout())) {
      return byDistance;
    }
    WeightEstimator byLandmarks = Landmarks.estimate(network, goals);
    return node -> Math.max(byDistance.from(node), byLandmarks.from(node));
  }

  private static DistanceMetric metric(Heuristic heuristic, Layout layout) {
    return switch (heuristic) {
      case EUCLIDEAN -> DistanceMetric.EUCLIDEAN;
      case OCTILE -> DistanceMetric.OCTILE;
      case MANHATTAN -> DistanceMetric.MANHATTAN;
      case AUTO, LANDMARKS, ZERO -> tightestSafeMetric(layout);
    };
  }

  private static DistanceMetric tightestSafeMetric(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return grid.moves().hasDiagonals() ? DistanceMetric.OCTILE : DistanceMetric.MANHATTAN;
    }
    return DistanceMetric.EUCLIDEAN;
  }
}
