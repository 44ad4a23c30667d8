package dev.wayfield.search;

import dev.wayfield.map.Arcs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.ArrayUtils;

/** A wave that spreads one step at a time, and so finds a route of the fewest steps. */
final class BreadthFirst {
  private static final int NONE = -1;

  private final Query query;
  private final SearchTree tree;
  private final boolean backwards;
  private final Arcs arcs = new Arcs();

  /** Every node reached, in order. The first {@link #expanded} are behind the wave's front. */
  private final IntArrayList reached;

  private int expanded;

  private BreadthFirst(Query query, SearchTree tree, boolean backwards, int... roots) {
    this.query = query;
    this.tree = tree;
    this.backwards = backwards;
    reached = new IntArrayList(roots);
    tree.reset(query.network().nodeCount(), roots[0]);
    for (int root : roots) {
      tree.improve(root, 0, root);
    }
  }

  static SearchResult find(Query query, SearchTree tree) {
    var wave = new BreadthFirst(query, tree, false, query.start());
    int goal = query.isGoal(query.start()) ? query.start() : NONE;
    while (goal == NONE && wave.frontSize() > 0) {
      goal = wave.advance(query::isGoal);
    }
    return goal == NONE
        ? new SearchResult.Unreachable(wave.expanded)
        : new SearchResult.Found(tree.pathTo(goal), wave.expanded);
  }

  /**
   * Two waves, of which the one with the smaller front advances. Each does so by a whole step, so
   * they first touch front to front, and any node where they do lies on a shortest route.
   */
  static SearchResult findFromBothEnds(Query query, SearchTree fromStart, SearchTree toGoals) {
    var forward = new BreadthFirst(query, fromStart, false, query.start());
    var backward = new BreadthFirst(query, toGoals, true, query.goals());
    int meeting = query.isGoal(query.start()) ? query.start() : NONE;
    while (meeting == NONE && forward.frontSize() > 0 && backward.frontSize() > 0) {
      meeting =
          forward.frontSize() <= backward.frontSize()
              ? forward.advance(toGoals::isReached)
              : backward.advance(fromStart::isReached);
    }
    int expanded = forward.expanded + backward.expanded;
    if (meeting == NONE) {
      return new SearchResult.Unreachable(expanded);
    }
    int[] rest = ArrayUtils.remove(IntArrays.reverse(toGoals.pathTo(meeting)), 0);
    return new SearchResult.Found(ArrayUtils.addAll(fromStart.pathTo(meeting), rest), expanded);
  }

  private int frontSize() {
    return reached.size() - expanded;
  }

  /** Moves the front on by a step, but stops at the first wanted node that it reaches. */
  private int advance(IntPredicate isWanted) {
    for (int end = reached.size(); expanded < end; ) {
      int node = reached.getInt(expanded++);
      query.observer().accept(node);
      query.network().arcsAt(node, backwards, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        int next = arcs.node(i);
        if (tree.improve(next, 0, node)) {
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
