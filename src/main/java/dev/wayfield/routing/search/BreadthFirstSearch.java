package dev.wayfield.routing.search;

/** Breadth-first search. It finds a route of the fewest steps, and ignores all weights. */
public record BreadthFirstSearch(SearchQuery query, SearchMemory memory)
    implements RoutingAlgorithm {
  @Override
  public SearchResult find() {
    var frontier = new BreadthFirstFrontier(query, memory, false);
    int goal = frontier.first(query::isGoal);
    while (goal == BreadthFirstFrontier.NONE && frontier.size() > 0) {
      goal = frontier.advance(query::isGoal);
    }
    return goal == BreadthFirstFrontier.NONE
        ? new SearchResult.Unreachable(frontier.expanded())
        : new SearchResult.Found(memory.tree().pathTo(goal), frontier.expanded());
  }
}
