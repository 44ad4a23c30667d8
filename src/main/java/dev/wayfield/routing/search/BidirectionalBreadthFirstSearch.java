package dev.wayfield.routing.search;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Breadth-first search from both ends, where the smaller frontier advances. Each advance is a whole
 * level, so the first state that both ends reach lies on a route of the fewest steps.
 */
public record BidirectionalBreadthFirstSearch(SearchQuery query, SearchMemory memory)
    implements RoutingAlgorithm {
  @Override
  public SearchResult find() {
    SearchTree fromStarts = memory.tree();
    SearchTree toGoals = memory.backwardTree();
    var forward = new BreadthFirstFrontier(query, memory, false);
    var backward = new BreadthFirstFrontier(query, memory, true);
    int meeting = forward.first(query::isGoal);
    while (meeting == BreadthFirstFrontier.NONE && forward.size() > 0 && backward.size() > 0) {
      meeting =
          forward.size() <= backward.size()
              ? forward.advance(toGoals::isReached)
              : backward.advance(fromStarts::isReached);
    }
    int expanded = forward.expanded() + backward.expanded();
    if (meeting == BreadthFirstFrontier.NONE) {
      return new SearchResult.Unreachable(expanded);
    }
    int[] rest = ArrayUtils.remove(IntArrays.reverse(toGoals.pathTo(meeting)), 0);
    return new SearchResult.Found(ArrayUtils.addAll(fromStarts.pathTo(meeting), rest), expanded);
  }
}
