package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.events.Place;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.WorkMeter;
import java.util.List;
import java.util.function.IntConsumer;

/** Finds whole routes. It owns the memory that its searches reuse, so one thread owns it. */
public final class Router {
  private final LegFinder legs;
  private final SearchLegFinder search;
  private final ClosureExits exits;
  private final WorkMeter meter;

  private Router(LegFinder legs, SearchLegFinder search, WorkMeter meter) {
    this.legs = legs;
    this.search = search;
    this.exits = new ClosureExits(meter);
    this.meter = meter;
  }

  /** A router that reads tables where the cache has them, and counts its work on the meter. */
  public static Router withTables(TableCache tables, WorkMeter meter) {
    var search = new SearchLegFinder(meter, node -> {});
    return new Router(new TableLegFinder(tables, search, meter), search, meter);
  }

  /** A router that always searches, and tells {@code observer} of each node that it expands. */
  public static Router searchOnly(IntConsumer observer) {
    var meter = new WorkMeter();
    var search = new SearchLegFinder(meter, observer);
    return new Router(search, search, meter);
  }

  /** The best route through resolved waypoints that the request's algorithm finds. */
  public RouteResult route(Waypoints waypoints) {
    return new RouteSearch(waypoints, legs, exits, meter).run();
  }

  /**
   * How long the cheapest way from a place through some others is for an agent; infinite if there
   * is none. It always searches, since these places are no goals that deserve a table.
   */
  public double length(ValidatedRequest agent, LiveMap map, Place from, List<Place> via, Place to) {
    var waypoints =
        new Waypoints(PlaceMatcher.of(agent.redirected(via, to), map), from, null, 0, null);
    return waypoints.resolve(0).isEmpty()
            && new RouteSearch(waypoints, search, exits, meter).run() instanceof FoundRoute found
        ? found.route().length(found.route().start())
        : Double.POSITIVE_INFINITY;
  }
}
