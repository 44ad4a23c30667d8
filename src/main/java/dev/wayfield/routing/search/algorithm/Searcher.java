package dev.wayfield.routing.search.algorithm;

import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.map.turn.GridTurnNetwork;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.leg.StraightRuns;
import dev.wayfield.routing.search.AStar;
import dev.wayfield.routing.search.BidirectionalBreadthFirstSearch;
import dev.wayfield.routing.search.BreadthFirstSearch;
import dev.wayfield.routing.search.DepthFirstSearch;
import dev.wayfield.routing.search.GreedyBestFirstSearch;
import dev.wayfield.routing.search.JunctionAStar;
import dev.wayfield.routing.search.RoutingAlgorithm;
import dev.wayfield.routing.search.SearchMemory;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.WeightEstimator;
import dev.wayfield.routing.search.grid.GridAStar;
import dev.wayfield.routing.search.grid.GridTurnAStar;
import dev.wayfield.routing.search.grid.JumpPointLandmarks;
import dev.wayfield.routing.search.grid.JumpPointSearch;
import dev.wayfield.routing.search.grid.JumpStops;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.search.heuristic.Heuristics;
import dev.wayfield.routing.search.heuristic.Landmarks;
import dev.wayfield.routing.search.hubs.HubRouter;
import dev.wayfield.routing.search.hubs.HubSearch;
import dev.wayfield.routing.search.hubs.HubTables;
import dev.wayfield.routing.search.hubs.HumanSearch;

/**
 * Chooses the algorithm for each query, and runs it. The general algorithms serve any state network
 * and any seeds. This class alone decides when a fast path takes their place. One thread owns it.
 */
public final class Searcher {
  private final SearchMemory memory = new SearchMemory();
  private final SearchMemory sparseMemory = memory.sparse();
  private final HubRouter hubRouter =
      new HubRouter(memory, query -> Heuristics.of(Heuristic.AUTO, query));

  /**
   * Whether these always find a lightest path on this network. No edit changes that. On a mesh that
   * is a path of the dual graph, which need not hold the shortest line.
   */
  public static boolean isExact(Algorithm algorithm, Heuristic heuristic, Network network) {
    return switch (algorithm) {
      case DIJKSTRA -> true;
      case AUTO, TABLE, ASTAR, JPS, POLYANYA -> !Heuristics.canOverestimate(heuristic, network);
      case BFS, BIDIRECTIONAL_BFS, DFS, GREEDY, HUBS, HUMAN -> false;
    };
  }

  /**
   * Works out now what searches would otherwise derive from the network as they come to need it.
   *
   * @return the bytes that this takes, apart from the components, which all algorithms share
   */
  public long prepare(Algorithm algorithm, Heuristic heuristic, Network network) {
    if ((algorithm == Algorithm.HUBS || algorithm == Algorithm.HUMAN)
        && !HubTables.serves(network)) {
      return prepare(Algorithm.AUTO, heuristic, network);
    }
    return switch (algorithm) {
      case DIJKSTRA, BFS, BIDIRECTIONAL_BFS, DFS -> 0;
      case ASTAR, GREEDY ->
          Heuristics.usesLandmarks(heuristic, network.layout()) ? Landmarks.of(network).bytes() : 0;
      case AUTO, TABLE, JPS, POLYANYA ->
          canJump(heuristic, network)
              ? JumpStops.of((LiveGridNetwork) network).bytes()
                  + JumpPointLandmarks.of((LiveGridNetwork) network).bytes()
              : prepare(Algorithm.ASTAR, heuristic, network);
      case HUBS -> HubTables.of(network).complete() + prepare(Algorithm.ASTAR, heuristic, network);
      case HUMAN -> HubTables.of(network).complete() + prepare(Algorithm.AUTO, heuristic, network);
    };
  }

  /** The memory that searches have needed so far, which is kept for the next. */
  public long bytes() {
    return memory.bytes() + sparseMemory.bytes() + hubRouter.bytes();
  }

  /**
   * Runs an algorithm. If it cannot serve this query, the quickest exact one runs instead. That
   * happens to jump point search on a grid of many factors, for example, and always to {@code
   * table}, since tables are not kept here.
   */
  public SearchResult find(Algorithm algorithm, Heuristic heuristic, SearchQuery asked) {
    SearchQuery query = asked.withoutClosedGoals();
    return isCutOff(query, query.network())
        ? new SearchResult.Unreachable(0)
        : choose(algorithm, heuristic, query).find();
  }

  /** A* with the caller's own estimate, which must be consistent. */
  public SearchResult find(SearchQuery query, WeightEstimator estimate) {
    return straightened(query, new AStar(query, estimate, memoryFor(query))).find();
  }

  private RoutingAlgorithm choose(Algorithm algorithm, Heuristic heuristic, SearchQuery query) {
    return switch (algorithm) {
      case AUTO, TABLE, JPS, POLYANYA -> quickest(heuristic, query);
      case ASTAR -> aStar(heuristic, query);
      case DIJKSTRA -> aStar(Heuristic.ZERO, query);
      case BFS -> straightened(query, new BreadthFirstSearch(query, memoryFor(query)));
      case BIDIRECTIONAL_BFS ->
          straightened(query, new BidirectionalBreadthFirstSearch(query, memoryFor(query)));
      case DFS -> new DepthFirstSearch(query, memoryFor(query));
      case GREEDY ->
          new GreedyBestFirstSearch(query, Heuristics.of(heuristic, query), memoryFor(query));
      case HUBS ->
          query.isPlain() && HubTables.serves(query.network())
              ? new HubSearch(query, hubRouter)
              : quickest(query);
      case HUMAN ->
          query.isPlain() && HubTables.serves(query.network())
              ? new HumanSearch(query, hubRouter, this::quickest)
              : quickest(query);
    };
  }

  private RoutingAlgorithm quickest(SearchQuery query) {
    return quickest(Heuristic.AUTO, query);
  }

  private RoutingAlgorithm quickest(Heuristic heuristic, SearchQuery query) {
    Network network = query.network();
    if (allowsFastPath(heuristic, query)
        && query.goals().length == 1
        && canJump(heuristic, network)) {
      return new JumpPointSearch((LiveGridNetwork) network, query, memory);
    }
    if (heuristic == Heuristic.AUTO
        && network.layout() instanceof GraphLayout
        && query.states().hasPackedArcs()) {
      return new JunctionAStar(query, Heuristics.of(heuristic, query), memory);
    }
    return aStar(heuristic, query);
  }

  private RoutingAlgorithm aStar(Heuristic heuristic, SearchQuery query) {
    if (allowsFastPath(heuristic, query)
        && query.goals().length == 1
        && query.network() instanceof LiveGridNetwork grid
        && !grid.isPlain()) {
      return straightened(query, new GridAStar(grid, query, memory));
    }
    if (heuristic == Heuristic.AUTO && query.states() instanceof GridTurnNetwork) {
      return new GridTurnAStar(query, Heuristics.of(heuristic, query), sparseMemory, memory);
    }
    var search = new AStar(query, Heuristics.of(heuristic, query), memoryFor(query));
    return Heuristics.canOverestimate(heuristic, query.network())
        ? search
        : straightened(query, search);
  }

  private SearchMemory memoryFor(SearchQuery query) {
    return query.isOnNodes() ? memory : sparseMemory;
  }

  /** A fast path brings its own heuristic, so a request that names one gets none. */
  private static boolean allowsFastPath(Heuristic heuristic, SearchQuery query) {
    return heuristic == Heuristic.AUTO && query.isPlain();
  }

  private static boolean canJump(Heuristic heuristic, Network network) {
    return heuristic == Heuristic.AUTO && UniformCells.serves(network);
  }

  /**
   * True only if no route exists. It misses some such cases, which the search then finds.
   *
   * @param network has at least the arcs of the query's own
   */
  public static boolean isCutOff(SearchQuery query, Network network) {
    int[] goals = query.goals();
    for (int start : query.startSeeds().states()) {
      if (goals.length > 0
          && !Connectivity.isCutOff(network, query.states().nodeOf(start), goals)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Removes staircases from a path of grid cells. The search must find the least weight or the
   * fewest steps, since any other path could come to cross itself.
   */
  private static RoutingAlgorithm straightened(SearchQuery query, RoutingAlgorithm search) {
    if (!(query.states() instanceof GridNetwork grid)) {
      return search;
    }
    return () -> {
      SearchResult result = search.find();
      return result instanceof SearchResult.Found found
          ? new SearchResult.Found(StraightRuns.straighten(grid, found.path()), found.expanded())
          : result;
    };
  }
}
