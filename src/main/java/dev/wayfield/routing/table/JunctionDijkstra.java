package dev.wayfield.routing.table;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for a whole table on a live graph or mesh. It is Dijkstra's algorithm with only
 * junctions and goals in the queue. From each, it follows every chain of nodes for as long as that
 * lowers weights. Nodes nearer to a chain's other end are corrected when that end is settled.
 */
final class JunctionDijkstra implements TableAlgorithm {
  private final CalendarQueue queue;
  private final ArcBuffer linksInto = new ArcBuffer();

  JunctionDijkstra(CalendarQueue queue) {
    this.queue = queue;
  }

  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope wholeMap) {
    Network network = states.nodes();
    long[] weights = distances.wide();
    PackedArcs arcs = states.packedArcs(true);
    StateNetwork linked = network.links().isEmpty() ? null : states;
    queue.reset(0, network.longStride());
    for (int i = 0; i < goals.count(); i++) {
      int goal = goals.state(i);
      if (states.isOpen(goal)) {
        weights[goal] = goals.weight(i);
        queue.add(goal, goals.weight(i));
      }
    }
    int settled = 0;
    while (!queue.isEmpty()) {
      int node = queue.pop();
      long weight = weights[node];
      if (weight == queue.poppedKey()) {
        for (int slot = arcs.firstSlot(node), end = arcs.firstSlot(node + 1); slot < end; slot++) {
          settled += followChain(arcs, linked, slot, weight, weights);
        }
        if (isNearLink(linked, node)) {
          followLinks(states, node, weights);
        }
      }
    }
    return Math.min(settled, weights.length);
  }

  /** {@code linked} is null if the map has no links. */
  private static boolean isNearLink(@Nullable StateNetwork linked, int node) {
    return linked != null && linked.isNearLink(node);
  }

  private void followLinks(StateNetwork states, int node, long[] weights) {
    states.arcsInto(node, linksInto);
    for (int i = 0; i < linksInto.count(); i++) {
      long weight = weights[node] + linksInto.weight(i);
      if (weight < weights[linksInto.node(i)]) {
        weights[linksInto.node(i)] = weight;
        queue.add(linksInto.node(i), weight);
      }
    }
  }

  /** Returns how many weights it lowered. The end of a link counts as a junction. */
  private int followChain(
      PackedArcs arcs,
      @Nullable StateNetwork linked,
      int firstSlot,
      long fromWeight,
      long[] weights) {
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
      slot = isNearLink(linked, node) ? PackedArcs.JUNCTION : arcs.onward(slot);
      if (slot == PackedArcs.JUNCTION) {
        queue.add(node, weight);
      }
    }
    return lowered;
  }
}
