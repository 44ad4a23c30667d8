package dev.wayfield.map;

import java.util.List;

/**
 * A point strictly between two nodes of a graph, and the directions in which it is travelled.
 * Parallel edges lie on the same line, so it is on all of them.
 *
 * @param fraction how far along it is, as {@link #round} gives it
 * @param bothWays whether it is also travelled from {@code to} to {@code from}
 */
public record EdgePoint(int from, int to, double fraction, boolean bothWays) {
  /** A point within this share of an edge's length of its end is that node. */
  private static final double AT_NODE = 1e-6;

  private static final double STEPS = 0x1p32;

  /**
   * Rounds a fraction to 0 or 1 near the ends, and else to a multiple of a power of two. Sums and
   * differences of such fractions are exact, so a point has one cost however it was arrived at.
   */
  public static double round(double fraction) {
    if (fraction <= AT_NODE) {
      return 0;
    }
    return fraction >= 1 - AT_NODE ? 1 : Math.rint(fraction * STEPS) / STEPS;
  }

  /** This point once for each direction in which it is travelled. */
  public List<EdgePoint> directions() {
    return bothWays
        ? List.of(
            new EdgePoint(from, to, fraction, false), new EdgePoint(to, from, 1 - fraction, false))
        : List.of(this);
  }

  /** How far it is along the way from one node to another; NaN unless it is travelled that way. */
  public double fractionAlong(int tail, int head) {
    if (tail == from && head == to) {
      return fraction;
    }
    return bothWays && tail == to && head == from ? 1 - fraction : Double.NaN;
  }

  /** Whether the two are the same point, and have a direction in common. */
  public boolean meets(EdgePoint other) {
    return fractionAlong(other.from, other.to) == other.fraction
        || other.fractionAlong(from, to) == fraction;
  }

  public boolean isOnSameEdgeAs(EdgePoint other) {
    return (from == other.from && to == other.to) || (from == other.to && to == other.from);
  }
}
