package dev.wayfield.search;

import dev.wayfield.map.FlatArcs;
import dev.wayfield.map.GraphLayout;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.GridView;
import dev.wayfield.map.Network;
import dev.wayfield.queue.CalendarQueue;
import dev.wayfield.queue.NodeHeap;
import dev.wayfield.search.hubs.HubRouter;
import dev.wayfield.search.hubs.HubTables;
import java.util.Arrays;

/** Runs searches over nodes, and owns the memory that they reuse. One thread owns it. */
public final class Searcher {
  private final SearchTree tree = new SearchTree();
  private final SearchTree secondTree = new SearchTree();
  private final CalendarQueue frontier = new CalendarQueue();
  private final BestFirst bestFirst = new BestFirst(tree, new NodeHeap());
  private final HubRouter hubRouter =
      new HubRouter(
          tree,
          query -> Estimates.of(Heuristic.AUTO, query),
          query -> findCheapest(Heuristic.AUTO, query));

  /**
   * Whether these always find a lightest path on this network. It depends on its layout alone. On a
   * mesh that is a path of the dual graph, which need not hold the shortest line.
   */
  public static boolean isExact(Algorithm algorithm, Heuristic heuristic, Network network) {
    return switch (algorithm) {
      case DIJKSTRA -> true;
      case AUTO, TABLE, ASTAR, JPS, POLYANYA ->
          !Estimates.canOverestimate(heuristic, network.layout());
      case BFS, BIDIRECTIONAL_BFS, DFS, GREEDY, HUBS, HUMAN -> false;
    };
  }

  /**
   * Works out now what searches would otherwise derive from the network as they come to need it.
   *
   * @return the bytes that this takes, apart from the components, which all algorithms share
   */
  public long prepare(Algorithm algorithm, Heuristic heuristic, Network network) {
    return switch (algorithm) {
      case DIJKSTRA, BFS, BIDIRECTIONAL_BFS, DFS -> 0;
      case ASTAR, GREEDY ->
          Estimates.usesLandmarks(heuristic, network.layout()) ? Landmarks.of(network).bytes() : 0;
      case AUTO, TABLE, JPS, POLYANYA ->
          canJump(heuristic, network)
              ? JumpStops.of((GridNetwork) network).bytes()
                  + WallLandmarks.of((GridNetwork) network).bytes()
              : prepare(Algorithm.ASTAR, heuristic, network);
      case HUBS -> HubTables.of(network).complete() + prepare(Algorithm.ASTAR, heuristic, network);
      case HUMAN -> HubTables.of(network).complete() + prepare(Algorithm.AUTO, heuristic, network);
    };
  }

  /** The memory that searches have needed so far, which is kept for the next. */
  public long bytes() {
    return tree.bytes() + secondTree.bytes() + hubRouter.bytes();
  }

  /**
   * Searches as the algorithm does. One that cannot serve this query, such as jump points on a grid
   * that has got a slow zone, or tables, which are not kept here, gives way to the best that can.
   */
  public SearchResult find(Algorithm algorithm, Heuristic heuristic, Query asked) {
    Query query = withOpenGoals(asked);
    if (query.goals().length == 0
        || Reach.isCutOff(query.network(), query.start(), query.goals())) {
      return new SearchResult.Unreachable(0);
    }
    return switch (algorithm) {
      case AUTO, TABLE, JPS, POLYANYA -> findCheapest(heuristic, query);
      case ASTAR -> aStar(heuristic, query);
      case DIJKSTRA -> aStar(Heuristic.ZERO, query);
      case BFS -> straightened(query, BreadthFirst.find(query, tree));
      case BIDIRECTIONAL_BFS ->
          straightened(query, BreadthFirst.findFromBothEnds(query, tree, secondTree));
      case DFS -> DepthFirst.find(query, tree);
      case GREEDY -> bestFirst.greedy(query, Estimates.of(heuristic, query));
      case HUBS -> hubRouter.byTables(query);
      case HUMAN -> hubRouter.asPeopleDo(query);
    };
  }

  /** A* with a consistent estimate of the caller's own. */
  public SearchResult find(Query query, Estimate estimate) {
    return straightened(query, bestFirst.aStar(query, estimate));
  }

  private SearchResult findCheapest(Heuristic heuristic, Query query) {
    if (query.goals().length == 1 && canJump(heuristic, query.network())) {
      return new JumpPointSearch((GridNetwork) query.network(), query.goals()[0], tree, frontier)
          .findFrom(query.start(), query.observer());
    }
    if (heuristic == Heuristic.AUTO
        && query.network().layout() instanceof GraphLayout
        && FlatArcs.serves(query.network())) {
      return new RoadSearch(query, Estimates.of(heuristic, query), tree, frontier).find();
    }
    return aStar(heuristic, query);
  }

  private SearchResult aStar(Heuristic heuristic, Query query) {
    if (heuristic == Heuristic.AUTO
        && query.goals().length == 1
        && query.network() instanceof GridNetwork grid
        && !grid.isUniform()) {
      var search = new GridAStar(grid, query.goals()[0], tree, frontier);
      return straightened(query, search.findFrom(query.start(), query.observer()));
    }
    Estimate estimate = Estimates.of(heuristic, query);
    return Estimates.canOverestimate(heuristic, query.network().layout())
        ? bestFirst.aStar(query, estimate)
        : find(query, estimate);
  }

  private static boolean canJump(Heuristic heuristic, Network network) {
    return heuristic == Heuristic.AUTO && network instanceof GridNetwork && network.isUniform();
  }

  private static Query withOpenGoals(Query query) {
    Network network = query.network();
    int[] goals = query.goals();
    return goals.length == 1 && network.isOpen(goals[0])
        ? query
        : query.between(query.start(), Arrays.stream(goals).filter(network::isOpen).toArray());
  }

  /** Only for a path of least weight or fewest steps: any other might come to cross itself. */
  private static SearchResult straightened(Query query, SearchResult result) {
    if (result instanceof SearchResult.Found found && query.network() instanceof GridView grid) {
      return new SearchResult.Found(Runs.straighten(grid, found.path()), found.expanded());
    }
    return result;
  }
}
