package dev.wayfield.routing.search;

/** Heads for the goal by the estimate alone. The weight so far only breaks ties. */
public final class GreedyBestFirstSearch extends BestFirstSearch {
  public GreedyBestFirstSearch(SearchQuery query, WeightEstimator estimate, SearchMemory memory) {
    super(query, estimate, memory);
  }

  @Override
  long key(long weight, long rest) {
    return rest;
  }

  @Override
  long tieBreaker(long weight, long rest) {
    return weight;
  }
}
