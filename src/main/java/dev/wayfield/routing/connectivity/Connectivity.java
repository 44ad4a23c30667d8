package dev.wayfield.routing.connectivity;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Tests whether nodes can be reached, whatever it costs. */
public final class Connectivity {
  /**
   * Components miss goals that only one-way arcs or an avoided area cut off. A backward search from
   * the goals finds those, if it runs out within this many nodes.
   */
  private static final int POCKET_NODES = 128;

  private Connectivity() {}

  /** Whether {@link #isCutOff} finds every unreachable goal on this network. */
  public static boolean isKnown(Network network) {
    return network.isLive() && network.isTwoWay();
  }

  /** A quick test that no goal can be reached. True is certain; false only if {@link #isKnown}. */
  public static boolean isCutOff(Network network, int start, int[] goals) {
    if (network.isLive() && !isJoined(ConnectedComponents.of(network), start, goals)) {
      return true;
    }
    return !isKnown(network) && isInPocket(network, start, goals);
  }

  /** Whether every one of some starts {@link #isCutOff}. */
  public static boolean isCutOff(Network network, Seeds starts, Seeds goals) {
    for (int start : starts.states()) {
      if (!isCutOff(network, start, goals.states())) {
        return false;
      }
    }
    return true;
  }

  /** The nodes that can be reached from an open one. Valid until the next edit. */
  public static IntPredicate from(Network network, int start) {
    if (isKnown(network)) {
      ConnectedComponents components = ConnectedComponents.of(network);
      return node -> components.areJoined(start, node);
    }
    var reached = new BitSet();
    var arcs = new ArcBuffer();
    var stack = IntArrayList.of(start);
    reached.set(start);
    while (!stack.isEmpty()) {
      network.arcsFrom(stack.popInt(), arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (!reached.get(arcs.node(i))) {
          reached.set(arcs.node(i));
          stack.add(arcs.node(i));
        }
      }
    }
    return reached::get;
  }

  private static boolean isJoined(ConnectedComponents components, int start, int[] goals) {
    for (int goal : goals) {
      if (components.areJoined(start, goal)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInPocket(Network network, int start, int[] goals) {
    if (goals.length > POCKET_NODES) {
      return false;
    }
    var queue = new IntArrayList(goals);
    var pocket = new IntOpenHashSet(goals);
    var arcs = new ArcBuffer();
    for (int next = 0; next < queue.size(); next++) {
      if (queue.size() > POCKET_NODES || queue.getInt(next) == start) {
        return false;
      }
      network.arcsInto(queue.getInt(next), arcs);
      for (int i = 0; i < arcs.count(); i++) {
        if (pocket.add(arcs.node(i))) {
          queue.add(arcs.node(i));
        }
      }
    }
    return true;
  }
}
