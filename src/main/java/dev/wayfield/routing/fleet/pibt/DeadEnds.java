package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Finds the way out from the nodes of a network that lie in a dead end: a small tree that hangs on
 * one neighbour.
 */
final class DeadEnds {
  static final int NONE = -1;

  /** A larger tree counts as open ground. */
  private static final int MOST_NODES = 64;

  private final Network network;
  private final ArcBuffer around = new ArcBuffer();
  private final ArcBuffer arcs = new ArcBuffer();
  private final IntArrayList found = new IntArrayList();
  private final IntArrayList parents = new IntArrayList();

  /** Each node's exit plus 2, or 0 if that is not known. */
  private NodeSlots exits;

  private long revision;

  DeadEnds(Network network) {
    this.network = network;
    exits = new NodeSlots(network.nodeCount(), 1);
    revision = network.changes().revision();
  }

  /** The neighbour by which a node's dead end is left, or {@link #NONE}. */
  int exitOf(int node) {
    if (revision != network.changes().revision()) {
      exits = new NodeSlots(network.nodeCount(), 1);
      revision = network.changes().revision();
    }
    if (exits.get(node, 0) == 0) {
      exits.set(node, 0, findExit(node) + 2);
    }
    return exits.get(node, 0) - 2;
  }

  /** On a map that is all one tree, the exit is toward its larger part. */
  private int findExit(int node) {
    int exit = NONE;
    int least = Integer.MAX_VALUE;
    network.arcsFrom(node, around);
    for (int i = 0; i < around.count(); i++) {
      int size = treeSize(node, around.node(i));
      // Nobody comes the other way along a one-way lane.
      if (size < least && network.weight(around.node(i), node) < Network.NO_WAY) {
        least = size;
        exit = around.node(i);
      }
    }
    return exit;
  }

  /**
   * How many nodes can be reached from a root without its arc to a neighbour; the highest int
   * unless they are a small tree.
   */
  private int treeSize(int root, int exit) {
    found.clear();
    parents.clear();
    found.add(root);
    parents.add(exit);
    for (int i = 0; i < found.size(); i++) {
      network.arcsFrom(found.getInt(i), arcs);
      for (int arc = 0; arc < arcs.count(); arc++) {
        int next = arcs.node(arc);
        if (next != parents.getInt(i)) {
          if (next == exit || found.contains(next) || found.size() == MOST_NODES) {
            return Integer.MAX_VALUE;
          }
          found.add(next);
          parents.add(found.getInt(i));
        }
      }
    }
    return found.size();
  }
}
