package dev.wayfield.compare;

import dev.wayfield.map.Spot;

/**
 * One query that has a route.
 *
 * @param optimum what the cheapest route costs
 */
record Trial(Spot from, Spot to, double optimum) {
  /** The relative error that an exact answer may have. */
  private static final double TOLERANCE = 1e-6;

  boolean isOptimal(double cost) {
    return cost <= optimum * (1 + TOLERANCE);
  }
}
