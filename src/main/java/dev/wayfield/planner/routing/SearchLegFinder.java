package dev.wayfield.planner.routing;

import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Algorithm;
import dev.wayfield.search.Course;
import dev.wayfield.search.Query;
import dev.wayfield.search.Reach;
import dev.wayfield.search.SearchResult;
import dev.wayfield.search.Searcher;
import dev.wayfield.table.DistanceTable;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Finds a leg by the search that its request names, and counts the work. */
final class SearchLegFinder implements LegFinder {
  private final Searcher searcher = new Searcher();
  private final WorkMeter meter;
  private final IntConsumer observer;

  /** {@code observer} is told of each node that a search expands. */
  SearchLegFinder(WorkMeter meter, IntConsumer observer) {
    this.meter = meter;
    this.observer = observer;
  }

  @Override
  public LegResult find(Ends waypoints, Spot from, Stop to) {
    Wish request = waypoints.validated();
    Network shared = waypoints.sharedNetwork();
    Optional<PathShaper.AnyAngleSearch> anyAngle =
        request.prefersAnyAngle() ? waypoints.shaper().anyAngleSearch(shared) : Optional.empty();
    // The searcher makes this test itself, but only on a shared network, which has components.
    if ((anyAngle.isPresent() || !waypoints.network().isLive())
        && Reach.isCutOff(shared, from.node(), to.nodes())) {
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
    Query query = query(waypoints, from, to);
    return toLeg(
        searcher.find(request.algorithm(), request.heuristic(), query), waypoints, from, to);
  }

  /** A* for a request that avoids an area. The goal's table, which does not, is its heuristic. */
  LegResult findGuidedBy(DistanceTable table, Ends waypoints, Spot from, Stop to) {
    return Reach.isCutOff(waypoints.network(), from.node(), to.nodes())
        ? LegResult.UNREACHABLE
        : toLeg(searcher.find(query(waypoints, from, to), table::weightFrom), waypoints, from, to);
  }

  /**
   * Turns a path of nodes into a leg.
   *
   * @param cheapest whether no path of nodes is cheaper
   */
  LegResult shape(
      int[] nodes, boolean cheapest, boolean fromTable, Ends waypoints, Spot from, Stop to) {
    Network network = waypoints.network();
    PathShaper shaper = waypoints.shaper();
    meter.add(shaper.shapingWork(nodes.length));
    Course leg = shaper.shape(network, nodes, from, to, waypoints.validated().pathOptions());
    // A line that cuts across the cheapest nodes is short, but another line may be shorter.
    boolean exact = cheapest && leg.listsEveryNode();
    return new LegResult.Found(leg, leg.cost(network, 0), exact, fromTable);
  }

  private Query query(Ends waypoints, Spot from, Stop to) {
    return new Query(waypoints.network(), from.node(), to.nodes(), observer);
  }

  private LegResult toLeg(SearchResult result, Ends waypoints, Spot from, Stop to) {
    meter.add(result.expanded());
    if (result instanceof SearchResult.Found found) {
      boolean cheapest = waypoints.validated().seeksCheapest(waypoints.network());
      return shape(found.path(), cheapest, false, waypoints, from, to);
    }
    return LegResult.UNREACHABLE;
  }
}
