package dev.wayfield.tools.picture;

import dev.wayfield.map.Adjacency;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Computes positions for a graph without coordinates. A small graph goes on a circle. In a large
 * one, each coordinate of a node is the difference of its hop counts to two distant nodes.
 */
final class AutoLayout {
  private static final int MAX_CIRCLE_NODES = 40;
  private static final int UNREACHED = -1;

  private final IntArrayList[] neighbours;

  private AutoLayout(Adjacency arcs) {
    neighbours = new IntArrayList[arcs.nodeCount()];
    Arrays.setAll(neighbours, node -> new IntArrayList());
    for (int arc = 0; arc < arcs.arcCount(); arc++) {
      neighbours[arcs.tail(arc)].add(arcs.head(arc));
      neighbours[arcs.head(arc)].add(arcs.tail(arc));
    }
  }

  static Point2D[] positions(Adjacency arcs) {
    int count = arcs.nodeCount();
    if (count > MAX_CIRCLE_NODES) {
      return new AutoLayout(arcs).spread();
    }
    return IntStream.range(0, count)
        .mapToDouble(node -> 2 * Math.PI * node / count)
        .mapToObj(angle -> new Point2D.Double(Math.sin(angle), Math.cos(angle)))
        .toArray(Point2D[]::new);
  }

  private Point2D[] spread() {
    int[] seed = hopsFrom(argMax(node -> neighbours[node].size()));
    int[] west = hopsFrom(argMax(node -> seed[node]));
    int[] east = hopsFrom(argMax(node -> west[node]));
    int[] south = hopsFrom(argMax(node -> Math.min(west[node], east[node])));
    int[] north = hopsFrom(argMax(node -> Math.min(south[node], Math.min(west[node], east[node]))));
    int reach = Math.max(1, Arrays.stream(west).max().orElseThrow());
    Point2D[] positions = new Point2D[neighbours.length];
    // Nodes of other components stand in a row below.
    Arrays.setAll(
        positions,
        node ->
            seed[node] == UNREACHED
                ? new Point2D.Double(reach * (2.0 * node / positions.length - 1), -1.05 * reach)
                : new Point2D.Double(west[node] - east[node], south[node] - north[node]));
    return positions;
  }

  private int argMax(IntToDoubleFunction score) {
    return IntStream.range(0, neighbours.length)
        .reduce(0, (a, b) -> score.applyAsDouble(b) > score.applyAsDouble(a) ? b : a);
  }

  private int[] hopsFrom(int start) {
    int[] hops = new int[neighbours.length];
    Arrays.fill(hops, UNREACHED);
    hops[start] = 0;
    IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
    queue.enqueue(start);
    while (!queue.isEmpty()) {
      int node = queue.dequeueInt();
      for (int next : neighbours[node].toIntArray()) {
        if (hops[next] == UNREACHED) {
          hops[next] = hops[node] + 1;
          queue.enqueue(next);
        }
      }
    }
    return hops;
  }
}
