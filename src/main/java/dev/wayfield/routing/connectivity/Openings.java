package dev.wayfield.routing.connectivity;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.BiConsumer;

/** Tells from its surroundings alone whether an opening can have joined parts of a network. */
public final class Openings {
  /** Enough to go round a shelf or a block of houses. */
  private static final int MAX_NODES = 4096;

  private Openings() {}

  /**
   * False only if a way round these sorted nodes leads from each of their neighbours to each other.
   * Then passing them takes nobody anywhere new.
   */
  public static boolean mayJoin(Network network, int[] nodes) {
    if (nodes.length > MAX_NODES) {
      return true;
    }
    var rim = new IntOpenHashSet();
    var arcs = new ArcBuffer();
    for (int node : nodes) {
      if (network.isOpen(node)) {
        network.arcsFrom(node, arcs);
        addOutside(arcs, nodes, rim);
        network.arcsInto(node, arcs);
        addOutside(arcs, nodes, rim);
      }
    }
    return rim.size() > 1
        && !(spans(rim, nodes, network::arcsFrom)
            && (network.isTwoWay() || spans(rim, nodes, network::arcsInto)));
  }

  private static void addOutside(ArcBuffer arcs, int[] nodes, IntSet rim) {
    for (int i = 0; i < arcs.count(); i++) {
      if (!IntSets.contains(nodes, arcs.node(i))) {
        rim.add(arcs.node(i));
      }
    }
  }

  /** Whether a search from the lowest node of the rim finds the rest, with no avoided node. */
  private static boolean spans(IntSet rim, int[] avoided, BiConsumer<Integer, ArcBuffer> arcsOf) {
    var queue = IntArrayList.of(rim.intStream().min().orElseThrow());
    var seen = new IntOpenHashSet(avoided);
    seen.addAll(queue);
    var arcs = new ArcBuffer();
    int missing = rim.size() - 1;
    for (int next = 0; missing > 0 && next < Math.min(queue.size(), MAX_NODES); next++) {
      arcsOf.accept(queue.getInt(next), arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (seen.add(arcs.node(i))) {
          queue.add(arcs.node(i));
          missing -= rim.contains(arcs.node(i)) ? 1 : 0;
        }
      }
    }
    return missing == 0;
  }
}
