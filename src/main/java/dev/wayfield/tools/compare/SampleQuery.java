package dev.wayfield.tools.compare;

import dev.wayfield.map.Snap;

/**
 * One query that has a route.
 *
 * @param optimum what the cheapest route costs
 */
record SampleQuery(Snap from, Snap to, double optimum) {
  /** The relative error that an exact answer may have. */
  private static final double TOLERANCE = 1e-6;

  boolean isOptimal(double cost) {
    return cost <= optimum * (1 + TOLERANCE);
  }
}
