package dev.wayfield.planner.trips;

/** Compares costs that may be sums of the same terms in another order. */
final class Costs {
  private static final double ROUNDING = 1e-11;

  private Costs() {}

  static boolean isLess(double cost, double than) {
    return cost < than * (1 - ROUNDING);
  }

  static boolean differ(double cost, double other) {
    return isLess(cost, other) || isLess(other, cost);
  }
}
