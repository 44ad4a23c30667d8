package dev.wayfield.search;

/** Heads for the goal by the estimate alone. The weight so far only breaks ties. */
final class GreedyBestFirst extends BestFirst {
  GreedyBestFirst(Query query, Estimate estimate, SearchMemory memory) {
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
