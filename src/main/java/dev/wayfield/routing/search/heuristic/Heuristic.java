package dev.wayfield.routing.search.heuristic;

import java.util.Locale;

/** The ways to estimate the rest of a route that a request can name. */
public enum Heuristic {
  AUTO,
  EUCLIDEAN,
  OCTILE,
  MANHATTAN,
  LANDMARKS,
  ZERO;

  /** The name in requests. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
