package dev.wayfield.table;

import dev.wayfield.map.FlatArcs;
import dev.wayfield.map.Network;
import dev.wayfield.queue.CalendarQueue;

/**
 * Dijkstra's algorithm on a whole graph or mesh, with only junctions in the queue. From each it
 * walks down every road for as long as that lowers weights. The walk from the road's other end
 * corrects what is nearer to that one.
 */
final class RoadFlood {
  private final CalendarQueue queue;

  RoadFlood(CalendarQueue queue) {
    this.queue = queue;
  }

  /**
   * Fills in the weights to the nearest open goal.
   *
   * @param weights all {@link Network#NO_WAY}
   * @return about how many nodes it settled
   */
  int run(Network network, int[] goals, long[] weights) {
    FlatArcs arcs = FlatArcs.entering(network);
    queue.reset(0, network.longStride());
    for (int goal : goals) {
      if (network.isOpen(goal)) {
        weights[goal] = 0;
        queue.add(goal, 0);
      }
    }
    int settled = 0;
    while (!queue.isEmpty()) {
      int node = queue.pop();
      long weight = weights[node];
      if (weight == queue.poppedKey()) {
        for (int slot = arcs.firstSlot(node), end = arcs.firstSlot(node + 1); slot < end; slot++) {
          settled += walk(arcs, slot, weight, weights);
        }
      }
    }
    return Math.min(settled, weights.length);
  }

  /** Says how many weights it lowered. */
  private int walk(FlatArcs arcs, int firstSlot, long fromWeight, long[] weights) {
    int lowered = 0;
    long weight = fromWeight;
    for (int slot = firstSlot; slot >= 0; ) {
      int node = arcs.farEnd(slot);
      weight += arcs.weight(slot);
      if (weight >= weights[node]) {
        break;
      }
      weights[node] = weight;
      lowered++;
      slot = arcs.onward(slot);
      if (slot == FlatArcs.JUNCTION) {
        queue.add(node, weight);
      }
    }
    return lowered;
  }
}
