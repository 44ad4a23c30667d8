package dev.wayfield.search;

import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.StateNetwork;
import java.util.Arrays;

/** Turns a named heuristic into the estimate for one query. */
final class Estimates {
  static final Estimate ZERO = node -> 0;

  /** No estimate is higher, so that adding one to a route's weight cannot overflow. */
  static final long MAX = 1L << 60;

  /** More goals than this are taken in groups, or the estimate would cost more than it saves. */
  private static final int MAX_GROUPS = 16;

  /** On a smaller graph, any search is quick. */
  private static final int MIN_NODES_FOR_LANDMARKS = 256;

  private Estimates() {}

  static boolean canOverestimate(Heuristic heuristic, Layout layout) {
    return heuristic != Heuristic.ZERO && metric(heuristic, layout).canOverestimateOn(layout);
  }

  static boolean usesLandmarks(Heuristic heuristic, Layout layout) {
    return heuristic == Heuristic.LANDMARKS
        || (heuristic == Heuristic.AUTO
            && layout instanceof ArcLayout
            && layout.nodeCount() >= MIN_NODES_FOR_LANDMARKS);
  }

  /** An estimate for the query's states. It is consistent unless it {@link #canOverestimate}. */
  static Estimate of(Heuristic heuristic, Query query) {
    Estimate ofNode = toNearest(heuristic, query.network(), query.goals());
    StateNetwork states = query.states();
    return query.isOnNodes() ? ofNode : state -> ofNode.from(states.nodeOf(state));
  }

  private static Estimate toNearest(Heuristic heuristic, Network network, int[] goals) {
    if (heuristic == Heuristic.ZERO) {
      return ZERO;
    }
    if (goals.length == 1) {
      return toGroup(heuristic, network, goals);
    }
    // Goals are sorted, and nodes with near numbers tend to lie near each other.
    var groups = new Estimate[Math.min(MAX_GROUPS, goals.length)];
    for (int i = 0; i < groups.length; i++) {
      int first = i * goals.length / groups.length;
      int end = (i + 1) * goals.length / groups.length;
      groups[i] = toGroup(heuristic, network, Arrays.copyOfRange(goals, first, end));
    }
    return node -> {
      long nearest = Network.NO_WAY;
      for (Estimate group : groups) {
        nearest = Math.min(nearest, group.from(node));
      }
      return nearest;
    };
  }

  private static Estimate toGroup(Heuristic heuristic, Network network, int[] goals) {
    Estimate byDistance = BoxEstimates.of(metric(heuristic, network.layout()), network, goals);
    if (!usesLandmarks(heuristic, network.layout())) {
      return byDistance;
    }
    Estimate byLandmarks = Landmarks.of(network).estimate(goals, network.cheapestFactor());
    return node -> Math.max(byDistance.from(node), byLandmarks.from(node));
  }

  private static Metric metric(Heuristic heuristic, Layout layout) {
    return switch (heuristic) {
      case EUCLIDEAN -> Metric.EUCLIDEAN;
      case OCTILE -> Metric.OCTILE;
      case MANHATTAN -> Metric.MANHATTAN;
      case AUTO, LANDMARKS, ZERO -> tightestSafeMetric(layout);
    };
  }

  private static Metric tightestSafeMetric(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return grid.moves().hasDiagonals() ? Metric.OCTILE : Metric.MANHATTAN;
    }
    return Metric.EUCLIDEAN;
  }
}
