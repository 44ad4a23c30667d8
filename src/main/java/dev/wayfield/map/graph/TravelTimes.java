package dev.wayfield.map.graph;

import dev.wayfield.map.ArcWeights;
import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Speeds;

/**
 * Weighs a graph's arcs by the time that they take for agents of one top speed. A time is held as
 * the distance that they would cover in it at that speed, so an arc at half their speed weighs
 * twice its length. That keeps the unit of costs: turns and links need no conversion, and a route's
 * seconds are its cost over the top speed.
 */
public final class TravelTimes implements ArcWeights {
  private static final double SAFELY_UNDER = 1 - 1e-9;

  /**
   * What bounds the times of all agents on one graph.
   *
   * @param leastLength of the arcs that have any, in {@link GraphEdges#UNITS_PER_LENGTH}
   * @param leastLengthPerCost no arc's length is less than this times its cost
   * @param meanSlowdown how many times as long the arcs take as they would at the highest limit
   */
  private record Bounds(
      double totalLength,
      double leastLength,
      double leastLengthPerCost,
      double leastWeightPerLength,
      double meanSlowdown) {}

  private final GraphLayout graph;
  private final GraphEdges edges;
  private final double topSpeed;

  /** Infinite if the agents have none. */
  private final double ownSpeed;

  private final Bounds bounds;

  TravelTimes(GraphLayout graph, GraphEdges edges, double topSpeed, double ownSpeed) {
    this.graph = graph;
    this.edges = edges;
    this.topSpeed = topSpeed;
    this.ownSpeed = ownSpeed == Speeds.UNKNOWN ? EdgeSpeeds.UNLIMITED : ownSpeed;
    bounds = graph.derived(Bounds.class, unused -> findBounds());
  }

  /** The time is rounded up, and only after its factor, which would multiply an earlier error. */
  @Override
  public long weight(int arc, ElementFactors factors) {
    double overlaid = factors.overlaidSpeed(graph.nodeCount() + arc);
    double atFactorOne =
        overlaid == EdgeSpeeds.UNLIMITED
            ? stretchedLength(arc, graph.speedLimit(arc))
            : edges.length(arc) * (topSpeed / Math.min(overlaid, ownSpeed));
    double time = atFactorOne * factors.factor(graph.nodeCount() + arc) / Factors.ONE;
    return Math.max(1, (long) Math.ceil(time) * graph.costs().freeArcScale());
  }

  @Override
  public long leastWeight(int arc) {
    return (long) stretchedLength(arc, graph.speedLimit(arc))
        / Factors.ONE
        * graph.costs().freeArcScale();
  }

  @Override
  public double leastWeightPerLength() {
    return bounds.leastWeightPerLength;
  }

  /** About an arc's weight for each hundredth of its factor, even if that would overflow. */
  public double roughWeight(int arc, double overlaidSpeed) {
    double speed = Math.min(graph.speedLimit(arc), overlaidSpeed);
    return stretchedLength(arc, speed) / Factors.ONE * (double) graph.costs().freeArcScale();
  }

  /** An upper bound on the sum of {@link #roughWeight} over all arcs. */
  public double maxTotalWeight(double lowestOverlaidSpeed) {
    double slowdown =
        Math.max(1, topSpeed / Math.min(limitsOf(edges).lowest(), lowestOverlaidSpeed));
    return bounds.totalLength * slowdown / Factors.ONE * (double) graph.costs().freeArcScale();
  }

  /** No arc weighs less here than this share of its length. */
  public double leastShareOfLength(PeakSpeed peak) {
    double quickest = Math.min(peak.speed(), ownSpeed);
    return quickest > topSpeed ? topSpeed / quickest : 1;
  }

  /** No arc weighs less here than this share of what it weighs by its cost. */
  public double leastShareOfCost(PeakSpeed peak) {
    return bounds.leastLengthPerCost * leastShareOfLength(peak) * SAFELY_UNDER;
  }

  /** The profile of agents that may use every edge, and travel each at its limit. */
  public Profile unlimitedProfile() {
    return new Profile(0, Profile.FULL_ACCESS, limitsOf(edges).highestStated(), Speeds.UNKNOWN);
  }

  /** No arc weighs less here than this share of what it does for {@link #unlimitedProfile}. */
  public double leastShareOfUnlimited(PeakSpeed peak) {
    double share = Math.min(1, topSpeed / limitsOf(edges).highestStated()) / peak.ratio();
    // Both weights are rounded, which matters most on the shortest arc.
    return share == 1 ? 1 : share * Math.max(0, SAFELY_UNDER - 1 / bounds.leastLength);
  }

  /** Whether {@link #leastShareOfUnlimited} bounds routes better than {@link #leastShareOfCost}. */
  public boolean isNearerToUnlimited(PeakSpeed peak) {
    return edges.speeds.anyIsStated()
        && leastShareOfUnlimited(peak) * bounds.meanSlowdown > leastShareOfLength(peak);
  }

  private double stretchedLength(int arc, double speed) {
    return edges.length(arc) * Math.max(1, topSpeed / speed);
  }

  private static EdgeSpeeds.Range limitsOf(GraphEdges edges) {
    return edges.speeds.range(Profile.FULL_ACCESS);
  }

  private Bounds findBounds() {
    double highest = limitsOf(edges).highestStated();
    double total = 0;
    double totalStretched = 0;
    double least = Double.POSITIVE_INFINITY;
    double perCost = Double.POSITIVE_INFINITY;
    double perLine = Double.POSITIVE_INFINITY;
    for (int arc = 0; arc < edges.adjacency.arcCount(); arc++) {
      double length = edges.length(arc);
      double line = graph.straightLine(graph.arcs().tail(arc), graph.arcs().head(arc));
      total += length;
      totalStretched += length * Math.max(1, highest / edges.speeds.limit(arc));
      least = length > 0 ? Math.min(least, length) : least;
      if (edges.cost(arc) > 0) {
        perCost = Math.min(perCost, length / Factors.ONE / (double) edges.cost(arc));
      }
      perLine = line > 0 ? Math.min(perLine, Math.floor(length / Factors.ONE) / line) : perLine;
    }
    return new Bounds(
        total,
        least,
        Double.isFinite(perCost) ? perCost : 0,
        Double.isFinite(perLine) ? perLine * (double) graph.costs().freeArcScale() : 0,
        total > 0 ? totalStretched / total : 1);
  }
}
