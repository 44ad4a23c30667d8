package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;

/**
 * Nearness to a node that has no coordinates: the edges' own costs stand in for their lengths,
 * whichever way they run and whether or not they are closed.
 */
final class AlongEdges {
  private record Reached(int node, double distance) {}

  private AlongEdges() {}

  static Nearest nearest(GraphLayout graph, int origin, double within, IntPredicate accept) {
    var nearest = new Nearest(within);
    var settled = new IntOpenHashSet();
    var frontier = new PriorityQueue<>(Comparator.comparingDouble(Reached::distance));
    frontier.add(new Reached(origin, 0));
    Adjacency arcs = graph.arcs();
    for (Reached at = frontier.poll(); at != null; at = frontier.poll()) {
      if (at.distance > Math.min(within, nearest.distance()) * (1 + Layout.TIE)) {
        break;
      }
      if (!settled.add(at.node)) {
        continue;
      }
      if (accept.test(at.node)) {
        nearest.offer(at.node, at.distance);
      }
      for (int i = arcs.firstOut[at.node]; i < arcs.firstOut[at.node + 1]; i++) {
        int arc = arcs.outArcs[i];
        frontier.add(new Reached(arcs.head(arc), at.distance + graph.definedCost(arc)));
      }
      for (int i = arcs.firstIn[at.node]; i < arcs.firstIn[at.node + 1]; i++) {
        int arc = arcs.inArcs[i];
        frontier.add(new Reached(arcs.tail(arc), at.distance + graph.definedCost(arc)));
      }
    }
    return nearest;
  }
}
