package dev.wayfield.engine.trips;

/** Compares costs that may be sums of the same terms in another order. */
final class CostComparison {
  private static final double ROUNDING = 1e-11;

  private CostComparison() {}

  static boolean isLess(double cost, double than) {
    return cost < than * (1 - ROUNDING);
  }

  static boolean differ(double cost, double other) {
    return isLess(cost, other) || isLess(other, cost);
  }
}
