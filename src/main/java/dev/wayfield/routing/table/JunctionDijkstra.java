package dev.wayfield.routing.table;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.queue.CalendarQueue;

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
    var network = (Network) states;
    long[] weights = distances.wide();
    PackedArcs arcs = PackedArcs.entering(network);
    Links links = network.links();
    queue.reset(0, network.longStride());
    for (int i = 0; i < goals.count(); i++) {
      int goal = goals.state(i);
      if (network.isOpen(goal)) {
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
          settled += followChain(arcs, links, slot, weight, weights);
        }
        if (links.touches(node)) {
          followLinks(network, node, weights);
        }
      }
    }
    return Math.min(settled, weights.length);
  }

  private void followLinks(Network network, int node, long[] weights) {
    linksInto.clear();
    network.addLinks(node, true, linksInto);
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
      PackedArcs arcs, Links links, int firstSlot, long fromWeight, long[] weights) {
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
      slot = links.touches(node) ? PackedArcs.JUNCTION : arcs.onward(slot);
      if (slot == PackedArcs.JUNCTION) {
        queue.add(node, weight);
      }
    }
    return lowered;
  }
}
