package dev.wayfield.engine.router;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.events.Place;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.WorkMeter;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds whole routes. It owns the memory that its searches reuse, so one thread owns it. */
public final class Router {
  private final @Nullable TableCache tables;
  private final SearchLegFinder search;
  private final ClosureExits exits;
  private final WorkMeter meter;

  private Router(
      @Nullable TableCache tables,
      @Nullable HierarchyCache hierarchies,
      IntConsumer observer,
      WorkMeter meter) {
    this.tables = tables;
    this.search = new SearchLegFinder(hierarchies, meter, observer);
    this.exits = new ClosureExits(meter);
    this.meter = meter;
  }

  /**
   * A router that uses tables and hierarchies where there are any, and counts its work on the
   * meter.
   */
  public static Router withTables(TableCache tables, HierarchyCache hierarchies, WorkMeter meter) {
    return new Router(tables, hierarchies, node -> {}, meter);
  }

  /** A router that always searches, and counts its work on the meter. */
  public static Router searchOnly(WorkMeter meter) {
    return new Router(null, null, node -> {}, meter);
  }

  /** A router that always searches, and tells {@code observer} of each node that it expands. */
  public static Router searchOnly(IntConsumer observer) {
    return new Router(null, null, observer, new WorkMeter());
  }

  /** The best route through resolved waypoints that the request's algorithm finds. */
  public RouteResult route(Waypoints waypoints) {
    return route(waypoints, tables);
  }

  /** The same by a search, whatever tables there are. It earns no goal a table. */
  public RouteResult search(Waypoints waypoints) {
    return route(waypoints, null);
  }

  private RouteResult route(Waypoints waypoints, @Nullable TableCache cache) {
    LegFinder legs = cache == null ? search : new TableLegFinder(cache, search, meter);
    RouteTurns turns = waypoints.turns();
    TurnLegFinder turnLegs =
        turns == null ? null : new TurnLegFinder(waypoints, turns, search, cache, meter);
    return new RouteSearch(waypoints, legs, turnLegs, exits, meter).run();
  }

  /**
   * How long the cheapest way from a place through some others is for an agent; infinite if there
   * is none. It always searches, since these places are no goals that deserve a table.
   */
  public double length(ValidatedRequest agent, LiveMap map, Place from, List<Place> via, Place to) {
    var waypoints =
        new Waypoints(PlaceMatcher.of(agent.redirected(via, to), map), from, null, 0, null);
    return waypoints.resolve(0).isEmpty() && search(waypoints) instanceof FoundRoute found
        ? found.route().length(found.route().start())
        : Double.POSITIVE_INFINITY;
  }

  /**
   * The leg that a trip would take to one of its stops from an open place; null if there is none.
   */
  public @Nullable Leg legTo(
      ValidatedRequest trip, LiveMap map, Place from, Approach approach, Place stop) {
    ValidatedRequest request = trip.onlyTo(stop);
    if (Preconditions.check(request, map, false, from, false, null).isPresent()) {
      return null;
    }
    var waypoints = new Waypoints(PlaceMatcher.of(request, map), from, null, 0, null);
    waypoints.setApproach(approach);
    return waypoints.resolve(0).isEmpty() && route(waypoints) instanceof FoundRoute found
        ? found.route().legs().get(0)
        : null;
  }
}
