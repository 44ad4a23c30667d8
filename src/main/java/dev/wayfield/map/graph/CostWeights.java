package dev.wayfield.map.graph;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcWeights;
import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import java.util.stream.IntStream;

/**
 * Weighs a graph's arcs by their costs.
 *
 * <p>Weights must be positive, or a path read from a table could loop. So an arc of cost 0 weighs
 * 1, and all other weights are multiplied by more than the number of such arcs that a route can
 * have. Integer division then gives the exact cost back. {@link TravelTimes} uses the same scale
 * for an arc that takes no time.
 */
public final class CostWeights implements ArcWeights {
  /** Low enough that a route's weight plus an estimate cannot overflow. */
  private static final double MAX_TOTAL_WEIGHT = 0x1p60;

  private final GraphEdges edges;
  private final int nodeCount;
  private final long scale;
  private final double leastWeightPerLength;
  private final double totalLeastWeight;

  /** {@code turnCosts} is the cost of passing each listed turn once, in thousandths. */
  CostWeights(Layout layout, GraphEdges edges, double turnCosts) {
    this.edges = edges;
    nodeCount = layout.nodeCount();
    Adjacency arcs = edges.adjacency;
    long freeArcs = 0;
    double leastCostPerLength = Double.POSITIVE_INFINITY;
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      int tail = arcs.tail(arc);
      int head = arcs.head(arc);
      freeArcs += (edges.cost(arc) == 0 || edges.length(arc) == 0) && tail != head ? 1 : 0;
      double length = layout.straightLine(tail, head);
      if (length > 0) {
        leastCostPerLength = Math.min(leastCostPerLength, (double) edges.cost(arc) / length);
      }
    }
    scale = Math.min(freeArcs + 1, nodeCount);
    leastWeightPerLength =
        Double.isFinite(leastCostPerLength) ? leastCostPerLength * (double) scale : 0;
    double arcCosts =
        IntStream.range(0, arcs.arcCount()).mapToDouble(arc -> (double) edges.cost(arc)).sum();
    totalLeastWeight = (arcCosts + turnCosts) * (double) scale;
    checkTotalWeight(totalLeastWeight * Factors.ONE);
  }

  /** Refuses a graph whose arcs together weigh so much that a sum could overflow. */
  public static void checkTotalWeight(double totalWeight) {
    if (totalWeight > MAX_TOTAL_WEIGHT) {
      throw new MapException(
          "the costs of all edges together could grow too large to add up; use a larger unit");
    }
  }

  /** Whether high enough factors could make {@link #checkTotalWeight} fail. */
  public boolean canOverflow() {
    return canOverflow(totalLeastWeight);
  }

  /** The same for arcs of this total {@linkplain #leastWeight least weight}. */
  public static boolean canOverflow(double totalLeastWeight) {
    return totalLeastWeight * Factors.MAX > MAX_TOTAL_WEIGHT;
  }

  @Override
  public long weight(int arc, ElementFactors factors) {
    return Math.max(1, leastWeight(arc) * factors.factor(nodeCount + arc));
  }

  @Override
  public long leastWeight(int arc) {
    return edges.cost(arc) * scale;
  }

  @Override
  public double leastWeightPerLength() {
    return leastWeightPerLength;
  }

  /** The weight of a fraction of an arc of this weight. It is 0 on an arc that costs nothing. */
  public long share(long weight, double fraction) {
    long withoutFreeArcs = weight / scale;
    return fraction == 1 ? weight : Math.round((double) withoutFreeArcs * fraction) * scale;
  }

  double cost(long weight) {
    long withoutFreeArcs = weight / scale;
    return (double) withoutFreeArcs / (GraphEdges.UNITS_PER_COST * Factors.ONE);
  }

  double weightOf(double cost) {
    return Math.rint(cost * GraphEdges.UNITS_PER_COST * Factors.ONE) * (double) scale;
  }

  /** What every weight is multiplied by, to leave room for the arcs that weigh 1. */
  long freeArcScale() {
    return scale;
  }
}
