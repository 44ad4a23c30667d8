package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.WorkMeter;
import java.util.function.IntConsumer;

/** Finds whole routes. It owns the memory that its searches reuse, so one thread owns it. */
public final class Router {
  private final LegFinder legs;
  private final ClosureExits exits;
  private final WorkMeter meter;

  private Router(LegFinder legs, WorkMeter meter) {
    this.legs = legs;
    this.exits = new ClosureExits(meter);
    this.meter = meter;
  }

  /** A router that reads tables where the cache has them, and counts its work on the meter. */
  public static Router withTables(TableCache tables, WorkMeter meter) {
    var search = new SearchLegFinder(meter, node -> {});
    return new Router(new TableLegFinder(tables, search, meter), meter);
  }

  /** A router that always searches, and tells {@code observer} of each node that it expands. */
  public static Router searchOnly(IntConsumer observer) {
    var meter = new WorkMeter();
    return new Router(new SearchLegFinder(meter, observer), meter);
  }

  /** The best route through resolved waypoints that the request's algorithm finds. */
  public RouteResult route(Waypoints waypoints) {
    return new RouteSearch(waypoints, legs, exits, meter).run();
  }
}
