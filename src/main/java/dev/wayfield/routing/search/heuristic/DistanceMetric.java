package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.ArcWeights;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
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

  private record AdmissibleForCosts(Set<DistanceMetric> metrics) {}

  /** No speed makes an arc weigh less than its length, so these serve every top speed. */
  private record AdmissibleForTimes(Set<DistanceMetric> metrics) {}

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
  boolean canOverestimateOn(Network network) {
    if (network.layout() instanceof GridLayout grid) {
      return this == MANHATTAN && grid.moves().hasDiagonals();
    }
    return this != EUCLIDEAN && !admissibleOn((ArcNetwork) network).contains(this);
  }

  private static Set<DistanceMetric> admissibleOn(ArcNetwork network) {
    ArcLayout layout = network.layout();
    if (network.weights() instanceof TravelTimes) {
      ArcWeights lengths = ((GraphLayout) layout).travelTimes(Speeds.UNKNOWN);
      return layout
          .derived(
              AdmissibleForTimes.class,
              unused -> new AdmissibleForTimes(findAdmissible(layout, lengths)))
          .metrics();
    }
    return layout
        .derived(
            AdmissibleForCosts.class,
            unused -> new AdmissibleForCosts(findAdmissible(layout, layout)))
        .metrics();
  }

  private static Set<DistanceMetric> findAdmissible(ArcLayout layout, ArcWeights weights) {
    double straight = EUCLIDEAN.leastWeightPerLength(layout, weights);
    Set<DistanceMetric> admissible = EnumSet.allOf(DistanceMetric.class);
    admissible.removeIf(
        metric -> metric.leastWeightPerLength(layout, weights) < straight * NEARLY_ONE);
    return admissible;
  }

  private double leastWeightPerLength(ArcLayout layout, ArcWeights weights) {
    Adjacency arcs = layout.arcs();
    double least = Double.POSITIVE_INFINITY;
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      double length =
          length(
              Math.abs(layout.planeX(arcs.tail(arc)) - layout.planeX(arcs.head(arc))),
              Math.abs(layout.planeY(arcs.tail(arc)) - layout.planeY(arcs.head(arc))));
      if (length > 0) {
        least = Math.min(least, (double) weights.leastWeight(arc) / length);
      }
    }
    return least;
  }
}
