package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A search that only climbs a hierarchy, forwards from some starts or backwards from some goals.
 * All that it can reach are their ancestors in the elimination tree, so it takes those in order and
 * needs no queue. Its memory is reused.
 */
final class UpwardSearch {
  /** What to add to twice an edge, for the arc that this search takes along it. */
  private final int direction;

  /** By vertex. Between searches, all are {@link Network#NO_WAY}. */
  long[] weights = {};

  UpwardSearch(boolean backwards) {
    direction = backwards ? 1 : 0;
  }

  void start(ContractionHierarchy shape, Seeds seeds) {
    if (weights.length < shape.vertexCount()) {
      weights = new long[shape.vertexCount()];
      Arrays.fill(weights, Network.NO_WAY);
    }
    for (int i = 0; i < seeds.count(); i++) {
      weights[shape.ranks[seeds.state(i)]] = seeds.weight(i);
    }
  }

  /** Passes a vertex's weight on to its upper neighbours, and returns how many those are. */
  int relax(CustomizedHierarchy hierarchy, int vertex) {
    long[] weights = this.weights;
    long[] arcs = hierarchy.weights;
    int[] heads = hierarchy.shape.heads;
    int first = hierarchy.shape.firstEdge[vertex];
    int end = hierarchy.shape.firstEdge[vertex + 1];
    long weight = weights[vertex];
    for (int edge = first; edge < end; edge++) {
      weights[heads[edge]] = least(weights[heads[edge]], weight + arcs[2 * edge + direction]);
    }
    return end - first;
  }

  /**
   * Gives a vertex its final weight, if all its upper neighbours have theirs. Returns their number.
   */
  int settleFromAbove(CustomizedHierarchy hierarchy, int vertex) {
    int[] heads = hierarchy.shape.heads;
    int first = hierarchy.shape.firstEdge[vertex];
    int end = hierarchy.shape.firstEdge[vertex + 1];
    long weight = weights[vertex];
    for (int edge = first; edge < end; edge++) {
      weight = least(weight, weights[heads[edge]] + hierarchy.weights[2 * edge + 1 - direction]);
    }
    weights[vertex] = weight;
    return end - first;
  }

  /** {@link Math#min} with no branch, which here would often be mispredicted. */
  private static long least(long one, long other) {
    long difference = one - other;
    return other + (difference & (difference >> 63));
  }

  /**
   * The vertices of a lightest way down to a seed.
   *
   * @param reached all that the search took, in order
   * @param top the index among them of the vertex to begin at
   */
  IntArrayList descend(CustomizedHierarchy hierarchy, Seeds seeds, int[] reached, int top) {
    ContractionHierarchy shape = hierarchy.shape;
    var way = IntArrayList.of(reached[top]);
    int index = top;
    while (weights[way.topInt()] != seeds.weightOf(shape.states[way.topInt()])) {
      do {
        index--;
      } while (!leadsTo(hierarchy, reached[index], way.topInt()));
      way.add(reached[index]);
    }
    return way;
  }

  private boolean leadsTo(CustomizedHierarchy hierarchy, int lower, int upper) {
    int edge = weights[lower] < weights[upper] ? hierarchy.shape.edge(lower, upper) : -1;
    return edge >= 0 && weights[lower] + hierarchy.weights[2 * edge + direction] == weights[upper];
  }

  void clear(int[] vertices) {
    for (int vertex : vertices) {
      weights[vertex] = Network.NO_WAY;
    }
  }
}
