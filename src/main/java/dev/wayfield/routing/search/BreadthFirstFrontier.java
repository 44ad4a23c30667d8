package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** The states that a breadth-first search has reached from one end, level by level. */
final class BreadthFirstFrontier {
  static final int NONE = -1;

  private final SearchQuery query;
  private final SearchTree tree;
  private final boolean backwards;
  private final ArcBuffer arcs;

  /** Every state reached, in order. Those from index {@link #expanded} on are the frontier. */
  private final IntArrayList reached;

  private int expanded;

  /** It begins at the query's goals if it runs backwards, and else at its starts. */
  BreadthFirstFrontier(SearchQuery query, SearchMemory memory, boolean backwards) {
    this.query = query;
    this.tree = backwards ? memory.backwardTree() : memory.tree();
    this.backwards = backwards;
    this.arcs = memory.arcs();
    int[] roots = (backwards ? query.goalSeeds() : query.startSeeds()).states();
    reached = new IntArrayList(roots);
    tree.reset(query.states().stateCount());
    for (int root : roots) {
      tree.improve(root, 0, root);
    }
  }

  int size() {
    return reached.size() - expanded;
  }

  int expanded() {
    return expanded;
  }

  /** The first wanted state of the frontier, or {@link #NONE}. */
  int first(IntPredicate isWanted) {
    for (int i = expanded; i < reached.size(); i++) {
      if (isWanted.test(reached.getInt(i))) {
        return reached.getInt(i);
      }
    }
    return NONE;
  }

  /**
   * Expands one level. Returns the first wanted state as soon as it is reached, or {@link #NONE}.
   */
  int advance(IntPredicate isWanted) {
    // Held in locals, since this loop does so little else that reading the fields shows.
    StateNetwork states = query.states();
    SearchTree tree = this.tree;
    ArcBuffer arcs = this.arcs;
    for (int end = reached.size(); expanded < end; ) {
      int state = reached.getInt(expanded++);
      query.onExpand(state);
      states.arcsAt(state, backwards, arcs);
      for (int i = 0, count = arcs.count(); i < count; i++) {
        int next = arcs.node(i);
        if (tree.improve(next, 0, state)) {
          if (isWanted.test(next)) {
            return next;
          }
          reached.add(next);
        }
      }
    }
    return NONE;
  }
}
