package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import java.util.EnumSet;
import java.util.Set;

/** A measure of distance on the plane. */
enum DistanceMetric {
  EUCLIDEAN,
  OCTILE,
  MANHATTAN;

  private static final double DIAGONAL_EXCESS = Math.sqrt(2) - 1;

  /**
   * Allows for rounding. It is well within the margin that a network leaves in its lower bounds.
   */
  private static final double NEARLY_ONE = 1 - 1e-12;

  private record Admissible(Set<DistanceMetric> metrics) {}

  /** The length of a move by this much, where neither is negative. */
  double length(double dx, double dy) {
    return switch (this) {
      case EUCLIDEAN -> Math.sqrt(dx * dx + dy * dy);
      case OCTILE -> Math.max(dx, dy) + DIAGONAL_EXCESS * Math.min(dx, dy);
      case MANHATTAN -> dx + dy;
    };
  }

  /**
   * Whether this metric, at the same weight per length as the Euclidean one, overestimates any arc.
   */
  boolean canOverestimateOn(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return this == MANHATTAN && grid.moves().hasDiagonals();
    }
    return this != EUCLIDEAN
        && !layout
            .derived(Admissible.class, arcs -> findAdmissible((ArcLayout) arcs))
            .metrics()
            .contains(this);
  }

  private static Admissible findAdmissible(ArcLayout layout) {
    double straight = EUCLIDEAN.leastWeightPerLength(layout);
    Set<DistanceMetric> admissible = EnumSet.allOf(DistanceMetric.class);
    admissible.removeIf(metric -> metric.leastWeightPerLength(layout) < straight * NEARLY_ONE);
    return new Admissible(admissible);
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
