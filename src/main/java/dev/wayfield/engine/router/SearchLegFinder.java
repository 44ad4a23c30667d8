package dev.wayfield.engine.router;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.hierarchy.HierarchyKey;
import dev.wayfield.engine.tables.TableDemand;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.turn.NodePath;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.LinkedPaths;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.WeightEstimator;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds a leg by the search that its request names, and counts the work. */
final class SearchLegFinder implements LegFinder {
  private final Searcher searcher = new Searcher();
  private final @Nullable HierarchyCache hierarchies;
  private final WorkMeter meter;
  private final IntConsumer observer;

  /** {@code observer} is told of each node that a search expands. */
  SearchLegFinder(@Nullable HierarchyCache hierarchies, WorkMeter meter, IntConsumer observer) {
    this.hierarchies = hierarchies;
    this.meter = meter;
    this.observer = observer;
  }

  @Override
  public LegResult find(Waypoints waypoints, Snap from, Waypoint to) {
    ValidatedRequest request = waypoints.validated();
    Network shared = waypoints.sharedNetwork();
    SearchQuery query = query(waypoints, from, to);
    Optional<PathShaper.AnyAngleSearch> anyAngle =
        request.prefersAnyAngle() ? waypoints.shaper().anyAngleSearch(shared) : Optional.empty();
    // The searcher makes this test itself, but only on a shared network, which has components.
    if ((anyAngle.isPresent() || !waypoints.network().isLive())
        && Connectivity.isCutOff(shared, query.startSeeds(), query.goalSeeds())) {
      return LegResult.UNREACHABLE;
    }
    if (anyAngle.isPresent()) {
      LegResult result = anyAngle.get().find(waypoints.network(), from, to, observer, meter);
      boolean fallsBack =
          result instanceof LegResult.OverBudget && request.algorithm() == Algorithm.AUTO;
      if (!fallsBack) {
        return result;
      }
    }
    return toLeg(search(waypoints, query), waypoints, from, to);
  }

  private SearchResult search(Waypoints waypoints, SearchQuery query) {
    ValidatedRequest request = waypoints.validated();
    HierarchyKey key = waypoints.hierarchyKey();
    return hierarchies == null || key == null
        ? searcher.find(request.algorithm(), request.heuristic(), query)
        : hierarchies.find(
            key, query, () -> searcher.find(request.algorithm(), request.heuristic(), query));
  }

  /** How much a request wants a table in place of this finder's searches. */
  TableDemand tableDemand(Waypoints waypoints) {
    HierarchyKey key = waypoints.hierarchyKey();
    return waypoints
        .validated()
        .tableDemand(
            hierarchies != null && key != null && hierarchies.serves(key, waypoints.network()));
  }

  /** A* for a request that avoids an area. The goal's table, which does not, is its heuristic. */
  LegResult findGuidedBy(WeightEstimator table, Waypoints waypoints, Snap from, Waypoint to) {
    SearchQuery query = query(waypoints, from, to);
    return Connectivity.isCutOff(waypoints.network(), query.startSeeds(), query.goalSeeds())
        ? LegResult.UNREACHABLE
        : toLeg(searcher.find(query, table), waypoints, from, to);
  }

  /**
   * Turns a path of nodes into a leg.
   *
   * @param cheapest whether no path of nodes is cheaper
   */
  LegResult.Found shape(
      int[] nodes,
      boolean cheapest,
      boolean fromTable,
      Waypoints waypoints,
      Snap from,
      Waypoint to) {
    Leg leg = LinkedPaths.shape(waypoints.network(), nodes, from, to, waypoints.pathOptions());
    return found(leg, nodes.length, cheapest, fromTable, waypoints);
  }

  /** The same for a path that says which links it takes. */
  LegResult.Found shape(
      NodePath path,
      boolean cheapest,
      boolean fromTable,
      Waypoints waypoints,
      Snap from,
      Waypoint to) {
    int[] nodes = path.nodes().toIntArray();
    Leg leg =
        LinkedPaths.shape(
            waypoints.network(), nodes, path.linkInto(), from, to, waypoints.pathOptions());
    return found(leg, nodes.length, cheapest, fromTable, waypoints);
  }

  private LegResult.Found found(
      Leg leg, int nodeCount, boolean cheapest, boolean fromTable, Waypoints waypoints) {
    meter.add(waypoints.shaper().shapingWork(nodeCount));
    // A line that cuts across the cheapest nodes is short, but another line may be shorter.
    boolean exact = cheapest && leg.listsEveryNode();
    return new LegResult.Found(leg, leg.cost(waypoints.network(), 0), exact, fromTable);
  }

  /** A path of states by the request's algorithm, or by A* if a table can guide that. */
  Optional<int[]> findStates(
      Waypoints waypoints,
      TurnNetwork states,
      Seeds starts,
      Seeds goals,
      @Nullable WeightEstimator guide) {
    var query = new SearchQuery(states, starts, goals, observer);
    // With no guide the searcher makes this test itself, if the network is a shared one.
    if ((guide != null || !waypoints.network().isLive())
        && Searcher.isCutOff(query, waypoints.sharedNetwork())) {
      return Optional.empty();
    }
    SearchResult result = guide == null ? search(waypoints, query) : searcher.find(query, guide);
    meter.add(result.expanded());
    return result instanceof SearchResult.Found found
        ? Optional.of(found.path())
        : Optional.empty();
  }

  private SearchQuery query(Waypoints waypoints, Snap from, Waypoint to) {
    Network network = waypoints.network();
    return new SearchQuery(network, SnapSeeds.leaving(network, from), to.seeds(network), observer);
  }

  private LegResult toLeg(SearchResult result, Waypoints waypoints, Snap from, Waypoint to) {
    meter.add(result.expanded());
    if (result instanceof SearchResult.Found found) {
      boolean cheapest = waypoints.validated().seeksCheapest(waypoints.network());
      return shape(found.path(), cheapest, false, waypoints, from, to);
    }
    return LegResult.UNREACHABLE;
  }
}
