package dev.wayfield.table;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.Network;
import dev.wayfield.queue.CalendarQueue;

/** Dijkstra's algorithm, backwards along the arcs, for any network, table and extent. */
final class PlainFlood {
  private final CalendarQueue queue;
  private final Arcs arcs = new Arcs();

  PlainFlood(CalendarQueue queue) {
    this.queue = queue;
  }

  void begin(Network network) {
    queue.reset(0, network.longStride());
  }

  void lower(int node, long weight, Distances distances, Extent extent) {
    distances.set(node, weight);
    queue.add(node, weight);
    extent.wrote(node);
  }

  /** Spreads from the nodes that were lowered, and says how many it settled. */
  int spread(Network network, Distances distances, Extent extent) {
    int settled = 0;
    while (!queue.isEmpty()) {
      int node = queue.pop();
      long weight = queue.poppedKey();
      if (weight != distances.get(node)) {
        continue;
      }
      // No arc is free, so whatever weighs as much as this node is final too.
      if (extent.isReached(weight + 1, ++settled)) {
        break;
      }
      network.arcsInto(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long viaNode = weight + arcs.weight(i);
        if (viaNode < distances.get(arcs.node(i))) {
          lower(arcs.node(i), viaNode, distances, extent);
        }
      }
    }
    return settled;
  }
}
