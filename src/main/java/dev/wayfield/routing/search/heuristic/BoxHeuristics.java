package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.WeightEstimator;
import java.util.function.IntToDoubleFunction;

/**
 * Estimates from the distance to the box around some goals, priced at the lowest factor of the map.
 */
final class BoxHeuristics {
  /** The range of the goals on one axis. */
  private record Span(double min, double max) {
    static Span of(int[] goals, IntToDoubleFunction coordinate) {
      double min = Double.POSITIVE_INFINITY;
      double max = Double.NEGATIVE_INFINITY;
      for (int goal : goals) {
        min = Math.min(min, coordinate.applyAsDouble(goal));
        max = Math.max(max, coordinate.applyAsDouble(goal));
      }
      return new Span(min, max);
    }

    double gapTo(double coordinate) {
      return coordinate < min ? min - coordinate : coordinate > max ? coordinate - max : 0;
    }
  }

  private BoxHeuristics() {}

  static WeightEstimator of(DistanceMetric metric, Network network, int[] goals) {
    return metric != DistanceMetric.EUCLIDEAN && network.layout() instanceof GridLayout grid
        ? inSteps(metric, grid.stride(), network.cheapestFactor(), goals)
        : onPlane(metric, network, goals);
  }

  /** Integers keep equal routes exactly tied, so that A* can break ties toward the goal. */
  private static WeightEstimator inSteps(
      DistanceMetric metric, int stride, long factor, int[] goals) {
    Span columns = Span.of(goals, goal -> Math.floorMod(goal, stride));
    Span rows = Span.of(goals, goal -> Math.floorDiv(goal, stride));
    int left = (int) columns.min();
    int right = (int) columns.max();
    int top = (int) rows.min();
    int bottom = (int) rows.max();
    long straight = GridMoves.STRAIGHT * factor;
    long savedByDiagonal =
        metric == DistanceMetric.OCTILE ? 2 * straight - GridMoves.DIAGONAL * factor : 0;
    return node -> {
      int y = node / stride;
      int x = node - y * stride;
      int dx = Math.max(0, Math.max(left - x, x - right));
      int dy = Math.max(0, Math.max(top - y, y - bottom));
      return (dx + dy) * straight - Math.min(dx, dy) * savedByDiagonal;
    };
  }

  private static WeightEstimator onPlane(DistanceMetric metric, Network network, int[] goals) {
    double weightPerLength = network.leastWeightPerLength();
    if (weightPerLength == 0) {
      return Heuristics.ZERO;
    }
    Layout layout = network.layout();
    Span xs = Span.of(goals, layout::planeX);
    Span ys = Span.of(goals, layout::planeY);
    return node -> {
      double length = metric.length(xs.gapTo(layout.planeX(node)), ys.gapTo(layout.planeY(node)));
      return Math.min((long) (length * weightPerLength), Heuristics.MAX);
    };
  }
}
