package dev.wayfield.search;

import dev.wayfield.map.Network;

/** Makes the estimate that a heuristic stands for on one network. */
final class Estimates {
  /** With more goals than this, taking the nearest costs more than the estimate saves. */
  private static final int MAX_GOALS = 16;

  private Estimates() {}

  static Estimate of(Heuristic heuristic, Query query) {
    Network network = query.network();
    int[] goals = query.goals();
    if (heuristic == Heuristic.ZERO || goals.length > MAX_GOALS) {
      return node -> 0;
    }
    return node -> {
      long nearest = Network.NO_WAY;
      for (int goal : goals) {
        nearest = Math.min(nearest, network.lowerBound(node, goal));
      }
      return nearest;
    };
  }
}
