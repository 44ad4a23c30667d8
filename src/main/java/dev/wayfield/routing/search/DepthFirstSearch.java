package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Depth-first search. It ignores all weights, and its route can be any length. */
public record DepthFirstSearch(SearchQuery query, SearchMemory memory) implements RoutingAlgorithm {
  @Override
  public SearchResult find() {
    SearchTree tree = memory.tree();
    ArcBuffer arcs = memory.arcs();
    tree.reset(query.states().stateCount());
    // Pairs of a parent and a state. Recursion would overflow the call stack.
    var stack = new IntArrayList();
    for (int start : query.startSeeds().states()) {
      stack.add(start);
      stack.add(start);
    }
    long expanded = 0;
    while (!stack.isEmpty()) {
      int state = stack.popInt();
      if (!tree.improve(state, 0, stack.popInt())) {
        continue;
      }
      expanded++;
      query.onExpand(state);
      if (query.isGoal(state)) {
        return new SearchResult.Found(tree.pathTo(state), expanded);
      }
      query.states().arcsFrom(state, arcs);
      for (int i = arcs.count() - 1; i >= 0; i--) {
        if (!tree.isReached(arcs.node(i))) {
          stack.add(state);
          stack.add(arcs.node(i));
        }
      }
    }
    return new SearchResult.Unreachable(expanded);
  }
}
