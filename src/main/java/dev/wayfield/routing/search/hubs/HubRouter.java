package dev.wayfield.routing.search.hubs;

import dev.wayfield.routing.queue.NodeHeap;
import dev.wayfield.routing.search.SearchMemory;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.SearchResult.Found;
import dev.wayfield.routing.search.SearchTree;
import dev.wayfield.routing.search.WeightEstimator;
import java.util.Arrays;
import java.util.function.Function;

/** Finds routes across the hubs, for both algorithms that use them. One thread owns it. */
public final class HubRouter {
  private final SearchTree tree;
  private final NodeHeap frontier;
  private final Function<SearchQuery, WeightEstimator> estimates;
  private final PathJoiner path = new PathJoiner();

  /** The {@code estimates} must be consistent. */
  public HubRouter(SearchMemory memory, Function<SearchQuery, WeightEstimator> estimates) {
    this.tree = memory.tree();
    this.frontier = memory.heap();
    this.estimates = estimates;
  }

  /** The size of what it holds besides the {@link SearchMemory}. */
  public long bytes() {
    return path.bytes();
  }

  /** An empty path, which reuses the memory of the last one. */
  PathJoiner newPath(SearchQuery query) {
    path.reset(query.network().nodeCount());
    return path;
  }

  /** A* over the links, from the start's hub to the nearest hub of a goal. Its path lists hubs. */
  SearchResult findHubs(SearchQuery query, HubTables tables) {
    HubRegions regions = tables.regions();
    int[] goalHubs = Arrays.stream(query.goals()).map(regions::hubOf).sorted().toArray();
    SearchQuery across = query.between(regions.hubOf(query.start()), goalHubs);
    WeightEstimator estimate = estimates.apply(across);
    tree.reset(query.network().nodeCount(), across.start());
    frontier.clear();
    frontier.add(across.start(), 0, 0);
    long expanded = 0;
    while (!frontier.isEmpty()) {
      int hub = frontier.pop();
      if (!tree.settle(hub)) {
        continue;
      }
      expanded++;
      query.observer().accept(hub);
      if (across.isGoal(hub)) {
        return new Found(tree.pathTo(hub), expanded);
      }
      long weight = tree.weight(hub);
      for (HubLink link : tables.linksFrom(hub)) {
        long viaHub = weight + link.weight();
        if (tree.improve(link.hub(), viaHub, hub)) {
          long rest = estimate.from(link.hub());
          frontier.add(link.hub(), viaHub + rest, rest);
        }
      }
    }
    return new SearchResult.Unreachable(expanded);
  }
}
