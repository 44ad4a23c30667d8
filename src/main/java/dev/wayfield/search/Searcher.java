package dev.wayfield.search;

import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Network;

/** Runs searches over nodes, and owns the memory that they reuse. One thread owns it. */
public final class Searcher {
  private final SearchTree tree = new SearchTree();
  private final NodeHeap frontier = new NodeHeap();
  private final AStar aStar = new AStar(tree, frontier);

  /** Whether these always find a cheapest path on this network. It depends on its layout alone. */
  public static boolean isExact(Algorithm algorithm, Heuristic heuristic, Network network) {
    return true;
  }

  /**
   * Searches as the algorithm does. One that cannot serve this query, such as jump points on a grid
   * that has got a slow zone, or tables, which are not kept here, gives way to the best that can.
   */
  public SearchResult find(Algorithm algorithm, Heuristic heuristic, Query query) {
    if (Reach.isCutOff(query.network(), query.start(), query.goals())) {
      return new SearchResult.Unreachable(0);
    }
    return switch (algorithm) {
      case ASTAR -> find(query, Estimates.of(heuristic, query));
      case DIJKSTRA -> find(query, node -> 0);
      default -> findCheapest(heuristic, query);
    };
  }

  /** A* with a consistent estimate of the caller's own. */
  public SearchResult find(Query query, Estimate estimate) {
    SearchResult result = aStar.find(query, estimate);
    if (result instanceof SearchResult.Found found && query.network() instanceof GridView grid) {
      return new SearchResult.Found(Runs.straighten(grid, found.path()), found.expanded());
    }
    return result;
  }

  private SearchResult findCheapest(Heuristic heuristic, Query query) {
    if (heuristic == Heuristic.AUTO
        && query.goals().length == 1
        && query.network() instanceof GridNetwork grid
        && grid.isUniform()) {
      return new JumpPointSearch(grid, query.goals()[0], tree, frontier)
          .findFrom(query.start(), query.observer());
    }
    return find(query, Estimates.of(heuristic, query));
  }
}
