package dev.wayfield.simulation;

/**
 * Compares costs. The contract allows an error of 1e-6, so two costs can be neither the same nor
 * clearly different, and then the planner may treat them as either.
 */
final class Costs {
  private static final double ROUNDING = 1e-12;
  private static final double ALLOWED_ERROR = 1e-6;

  /**
   * Shares of edges, turns, links and times are each rounded to about 0.00001, and that adds up.
   */
  private static final double ROUNDED_PARTS = 2e-4;

  private Costs() {}

  static boolean same(double one, double other) {
    return Math.abs(one - other) <= ROUNDING * Math.max(one, other);
  }

  static boolean close(double one, double other) {
    return !clearlyAbove(one, other) && !clearlyAbove(other, one);
  }

  static boolean clearlyAbove(double one, double other) {
    return one > other * (1 + ALLOWED_ERROR) + ROUNDED_PARTS;
  }
}
