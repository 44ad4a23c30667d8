package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import java.util.Optional;

/**
 * Where on a route an agent stands.
 *
 * @param point the point of the map that its position snapped to
 */
record RouteMatch(Route route, Route.Position position, Snap point) {
  /** Where a trip's agent is on the route last sent; empty if it has none, or has left it. */
  static Optional<RouteMatch> find(TrackedTrip trip, Waypoints waypoints) {
    if (!trip.hasRoute()) {
      return Optional.empty();
    }
    Route route = trip.route(waypoints.network().layout());
    for (Snap point : waypoints.starts()) {
      Route.Position position = route.locate(point, trip.position());
      if (position != null && !skipsVia(trip, waypoints, route, position)) {
        return Optional.of(new RouteMatch(route, position, point));
      }
    }
    return Optional.empty();
  }

  /** An agent passes a via by going there, not by being snapped to the far side of it. */
  private static boolean skipsVia(
      TrackedTrip trip, Waypoints waypoints, Route route, Route.Position position) {
    int newlyPassed = route.viaPassedAt(position) - trip.viaPassed();
    boolean atNextVia = newlyPassed == 1 && position.offset() == 0 && !waypoints.isAmbiguous();
    return newlyPassed > 0 && waypoints.isSnapped() && !atNextVia;
  }

  int viaPassed() {
    return route.viaPassedAt(position);
  }

  /** Whether no more than this length of the route is left, all on one floor. */
  boolean hasArrived(double within, Layout layout) {
    return route.isEnd(position)
        || (within > 0
            && !CostComparison.isLess(within, route.length(position))
            && route.staysOnFloor(position, layout));
  }

  /** Whether the rest of the route visits the vias that are left, and ends at {@code end}. */
  boolean leadsTo(Waypoint end, Waypoints waypoints) {
    return waypoints.areVisitedBy(route, position, end);
  }

  /** Whether the rest of the route can be sent as a path of its own. */
  boolean canBeResent() {
    return route.canStartAt(position);
  }

  /** An agent a little beside a smooth line may have an obstacle between it and the next corner. */
  boolean isBehindCorner(Waypoints waypoints) {
    return !waypoints.startsInClosure()
        && !leg().seesNextCorner(waypoints.network(), point, position.offset());
  }

  /** Whether the way out of a closure now comes into the open, and then enters a closure again. */
  boolean reentersClosure(Waypoints waypoints) {
    if (!waypoints.startsInClosure() || !route.listsEveryNode()) {
      return false;
    }
    int[] exitLeg = route.legs().get(0).nodes();
    for (int i = (int) position.offset(); i < exitLeg.length - 1; i++) {
      if (waypoints.network().isOpen(exitLeg[i])) {
        return true;
      }
    }
    return false;
  }

  /** The route must list every node, and the agent must not be at its end. */
  int nextNode() {
    return leg().nodeAt(position.offset() + 1);
  }

  private Leg leg() {
    return route.legs().get(position.leg());
  }
}
