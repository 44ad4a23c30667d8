package dev.wayfield.routing.hierarchy;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a small separator of a connected graph: it cuts across a few axes, and takes the sparsest
 * cut (Schild and Sommer, 2015).
 *
 * <p>The axes come from the graph itself, so it needs no coordinates. A vertex's place on one is
 * the difference of its hops to two vertices that lie far apart.
 */
final class InertialFlow {
  /** A smaller graph gains too little from the two diagonal axes. */
  private static final int MIN_SIZE_FOR_DIAGONALS = 128;

  private final UndirectedGraph graph;
  private final VertexCutter cutter;
  private final int[] queue;
  private long steps;

  InertialFlow(UndirectedGraph graph) {
    this.graph = graph;
    cutter = new VertexCutter(graph);
    queue = new int[graph.size()];
  }

  /**
   * Null if it finds none of at most {@code limit} vertices.
   *
   * @param outlier a vertex that is as far as can be from some other
   */
  @Nullable IntList separator(int outlier, int limit) {
    VertexCutter.Cut best = null;
    for (int[] axis : axes(outlier)) {
      // Not even a cut into halves can win with more vertices than this.
      int most = best == null ? limit : (int) Math.min(limit, best.sparsity() * graph.size() / 2);
      VertexCutter.Cut cut = cutter.cutAcross(axis, most);
      if (cut != null && (best == null || cut.sparsity() < best.sparsity())) {
        best = cut;
      }
    }
    return best == null ? null : best.vertices();
  }

  long steps() {
    return steps + cutter.steps();
  }

  private List<int[]> axes(int outlier) {
    int[] west = hopsFrom(outlier);
    int[] east = hopsFrom(queue[queue.length - 1]);
    int aside = 0;
    for (int vertex = 1; vertex < queue.length; vertex++) {
      if (Math.min(west[vertex], east[vertex]) > Math.min(west[aside], east[aside])) {
        aside = vertex;
      }
    }
    int[] x = sum(west, -1, east);
    int[] north = hopsFrom(aside);
    int[] y = sum(north, -1, hopsFrom(queue[queue.length - 1]));
    return queue.length < MIN_SIZE_FOR_DIAGONALS
        ? List.of(x, y)
        : List.of(x, y, sum(x, 1, y), sum(x, -1, y));
  }

  /** Leaves the furthest vertex at the end of the queue. */
  private int[] hopsFrom(int root) {
    int[] hops = new int[graph.size()];
    Arrays.fill(hops, -1);
    graph.spread(root, hops, queue, 0);
    steps += graph.first[graph.size()];
    return hops;
  }

  private static int[] sum(int[] one, int sign, int[] other) {
    int[] sum = new int[one.length];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = one[i] + sign * other[i];
    }
    return sum;
  }
}
