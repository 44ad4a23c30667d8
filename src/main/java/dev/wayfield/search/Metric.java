package dev.wayfield.search;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Layout;
import java.util.EnumSet;
import java.util.Set;

/** A way to measure across the plane. */
enum Metric {
  EUCLIDEAN,
  OCTILE,
  MANHATTAN;

  private static final double DIAGONAL_EXCESS = Math.sqrt(2) - 1;

  /** Rounding aside, and well within the margin that a network leaves under its weights. */
  private static final double AS_GOOD_AS_EQUAL = 1 - 1e-12;

  private record Safe(Set<Metric> metrics) {}

  /** The length of a move by this much, where neither is negative. */
  double length(double dx, double dy) {
    return switch (this) {
      case EUCLIDEAN -> Math.sqrt(dx * dx + dy * dy);
      case OCTILE -> Math.max(dx, dy) + DIAGONAL_EXCESS * Math.min(dx, dy);
      case MANHATTAN -> dx + dy;
    };
  }

  /**
   * Whether this length, priced as the straight line is, could be more than a route weighs. That is
   * so if it overprices a single arc.
   */
  boolean canOverestimateOn(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return this == MANHATTAN && grid.moves().hasDiagonals();
    }
    return this != EUCLIDEAN
        && !layout.derived(Safe.class, arcs -> findSafe((ArcLayout) arcs)).metrics().contains(this);
  }

  private static Safe findSafe(ArcLayout layout) {
    double straight = EUCLIDEAN.leastWeightPerLength(layout);
    Set<Metric> safe = EnumSet.allOf(Metric.class);
    safe.removeIf(metric -> metric.leastWeightPerLength(layout) < straight * AS_GOOD_AS_EQUAL);
    return new Safe(safe);
  }

  private double leastWeightPerLength(ArcLayout layout) {
    Adjacency arcs = layout.arcs();
    double least = Double.POSITIVE_INFINITY;
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      double length =
          length(
              Math.abs(layout.planeX(arcs.tail(arc)) - layout.planeX(arcs.head(arc))),
              Math.abs(layout.planeY(arcs.tail(arc)) - layout.planeY(arcs.head(arc))));
      if (length > 0) {
        least = Math.min(least, (double) layout.leastWeight(arc) / length);
      }
    }
    return least;
  }
}
