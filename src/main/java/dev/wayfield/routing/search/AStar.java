package dev.wayfield.routing.search;

/**
 * A* on any state network; with an estimate of zero, Dijkstra's algorithm. The route is the
 * cheapest if the estimate is consistent, which means that it never falls by more than the weight
 * of an arc. With any other estimate, a route is still found if there is one.
 */
public final class AStar extends BestFirstSearch {
  public AStar(SearchQuery query, WeightEstimator estimate, SearchMemory memory) {
    super(query, estimate, memory);
  }

  @Override
  long key(long weight, long rest) {
    return weight + rest;
  }

  /** A tie goes to the state nearest the goal. Otherwise all of an open area would be expanded. */
  @Override
  long tieBreaker(long weight, long rest) {
    return rest;
  }
}
