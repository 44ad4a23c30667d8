package dev.wayfield.search;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.Network;
import dev.wayfield.queue.NodeHeap;

/** Searches that always expand the most promising node: A* and greedy best-first. */
final class BestFirst {
  private final SearchTree tree;
  private final NodeHeap frontier;
  private final Arcs arcs = new Arcs();

  BestFirst(SearchTree tree, NodeHeap frontier) {
    this.tree = tree;
    this.frontier = frontier;
  }

  /**
   * The route is cheapest if the estimate is consistent: it never falls by more than the weight of
   * a step. With any other estimate a route is still found if there is one.
   */
  SearchResult aStar(Query query, Estimate estimate) {
    return find(query, estimate, false);
  }

  /** Heads for the goal by the estimate alone, whatever the way so far has cost. */
  SearchResult greedy(Query query, Estimate estimate) {
    return find(query, estimate, true);
  }

  private SearchResult find(Query query, Estimate estimate, boolean greedy) {
    Network network = query.network();
    tree.reset(network.nodeCount(), query.start());
    frontier.clear();
    frontier.add(query.start(), 0, 0);
    long expanded = 0;
    while (!frontier.isEmpty()) {
      int node = frontier.pop();
      if (!tree.settle(node)) {
        continue;
      }
      expanded++;
      query.observer().accept(node);
      if (query.isGoal(node)) {
        return new SearchResult.Found(tree.pathTo(node), expanded);
      }
      long weight = tree.weight(node);
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        int next = arcs.node(i);
        long viaNode = weight + arcs.weight(i);
        if (tree.improve(next, viaNode, node)) {
          long rest = estimate.from(next);
          if (greedy) {
            frontier.add(next, rest, viaNode);
          } else if (rest < Network.NO_WAY) {
            // Among equals the one nearest the goal goes first, or open ground would be flooded.
            frontier.add(next, viaNode + rest, rest);
          }
        }
      }
    }
    return new SearchResult.Unreachable(expanded);
  }
}
