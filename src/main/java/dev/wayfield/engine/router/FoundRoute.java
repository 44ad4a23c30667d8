package dev.wayfield.engine.router;

import dev.wayfield.events.Source;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import org.jspecify.annotations.Nullable;

/**
 * A route that the router has just found.
 *
 * @param start the point that it starts from, of those that the request's start snapped to
 * @param end the goal, or for a partial route, the reachable points that are nearest to it
 * @param exact whether no cheaper route exists
 * @param shortfall why the route is partial; null if it leads to the goal
 */
public record FoundRoute(
    Route route,
    Snap start,
    Waypoint end,
    double cost,
    boolean exact,
    Source source,
    @Nullable Refusal shortfall)
    implements RouteResult {}
