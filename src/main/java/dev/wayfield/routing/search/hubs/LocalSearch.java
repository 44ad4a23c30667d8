package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.NodeHeap;
import dev.wayfield.routing.search.SearchTree;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/**
 * Dijkstra's algorithm within a small part of a network. Each search replaces the last one's tree.
 */
final class LocalSearch {
  private final Network network;
  private final SearchTree tree = new SearchTree();
  private final NodeHeap frontier = new NodeHeap();
  private final ArcBuffer arcs = new ArcBuffer();

  LocalSearch(Network network) {
    this.network = network;
  }

  Network network() {
    return network;
  }

  SearchTree tree() {
    return tree;
  }

  /**
   * The nodes inside that the root can reach, nearest first; if {@code backwards}, those that can
   * reach it.
   */
  int[] explore(int root, boolean backwards, IntPredicate isInside) {
    return explore(root, backwards, isInside, node -> false);
  }

  /** Likewise, but no route goes on from a node that is an end. */
  int[] explore(int root, boolean backwards, IntPredicate isInside, IntPredicate isEnd) {
    var settled = new IntArrayList();
    tree.reset(network.nodeCount(), root);
    frontier.add(root, 0, 0);
    while (!frontier.isEmpty()) {
      int node = frontier.pop();
      if (tree.settle(node)) {
        settled.add(node);
        if (!isEnd.test(node)) {
          relax(node, backwards, isInside);
        }
      }
    }
    return settled.toIntArray();
  }

  private void relax(int node, boolean backwards, IntPredicate isInside) {
    long weight = tree.weight(node);
    network.arcsAt(node, backwards, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int next = arcs.node(i);
      long viaNode = weight + arcs.weight(i);
      if (viaNode < tree.weight(next) && isInside.test(next)) {
        tree.improve(next, viaNode, node);
        frontier.add(next, viaNode, 0);
      }
    }
  }
}
