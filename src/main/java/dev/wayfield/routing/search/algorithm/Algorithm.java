package dev.wayfield.routing.search.algorithm;

import java.util.Locale;

/** The ways to find a route that a request can name. */
public enum Algorithm {
  AUTO,
  TABLE,
  ASTAR,
  JPS,
  DIJKSTRA,
  BFS,
  BIDIRECTIONAL_BFS,
  DFS,
  GREEDY,
  HUBS,
  HUMAN,
  POLYANYA;

  /** The name in requests. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether it answers from a distance table where there is one. */
  public boolean usesTables() {
    return this == AUTO || this == TABLE;
  }

  /** Whether a request may choose its heuristic. */
  public boolean takesHeuristic() {
    return this == AUTO || this == ASTAR || this == GREEDY;
  }
}
