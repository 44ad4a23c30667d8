package dev.wayfield.search;

import dev.wayfield.map.Arcs;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Follows each way to its end before it tries the next. Its route can be any length. */
final class DepthFirst {
  private DepthFirst() {}

  static SearchResult find(Query query, SearchTree tree) {
    var arcs = new Arcs();
    // Steps yet to try, each a node and then where it leads. The call stack would be too shallow.
    var untried = new IntArrayList();
    tree.reset(query.network().nodeCount(), query.start());
    int node = query.start();
    for (long expanded = 1; ; expanded++) {
      query.observer().accept(node);
      if (query.isGoal(node)) {
        return new SearchResult.Found(tree.pathTo(node), expanded);
      }
      query.network().arcsFrom(node, arcs);
      for (int i = arcs.count() - 1; i >= 0; i--) {
        if (!tree.isReached(arcs.node(i))) {
          untried.add(node);
          untried.add(arcs.node(i));
        }
      }
      do {
        if (untried.isEmpty()) {
          return new SearchResult.Unreachable(expanded);
        }
        node = untried.popInt();
      } while (!tree.improve(node, 0, untried.popInt()));
    }
  }
}
