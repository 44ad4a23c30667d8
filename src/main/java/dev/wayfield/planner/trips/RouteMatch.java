package dev.wayfield.planner.trips;

import dev.wayfield.map.Spot;
import dev.wayfield.planner.routing.Ends;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.Stop;
import dev.wayfield.search.Course;
import java.util.Optional;

/**
 * Where on a route an agent stands.
 *
 * @param point the point of the map that its position snapped to
 */
record RouteMatch(Route route, Route.Position position, Spot point) {
  /** Where a trip's agent is on the route last sent; empty if it has none, or has left it. */
  static Optional<RouteMatch> find(Trip trip, Ends waypoints) {
    if (!trip.hasRoute()) {
      return Optional.empty();
    }
    Route route = trip.route(waypoints.network().layout());
    for (Spot point : waypoints.starts()) {
      Route.Position position = route.locate(point, trip.position());
      if (position != null && !skipsVia(trip, waypoints, route, position)) {
        return Optional.of(new RouteMatch(route, position, point));
      }
    }
    return Optional.empty();
  }

  /** An agent passes a via by going there, not by being snapped to the far side of it. */
  private static boolean skipsVia(Trip trip, Ends waypoints, Route route, Route.Position position) {
    int newlyPassed = route.viaPassedAt(position) - trip.viaPassed();
    boolean atNextVia = newlyPassed == 1 && position.offset() == 0 && !waypoints.isAmbiguous();
    return newlyPassed > 0 && waypoints.isSnapped() && !atNextVia;
  }

  int viaPassed() {
    return route.viaPassedAt(position);
  }

  /** Whether no more than this length of the route is left. */
  boolean hasArrived(double within) {
    return route.isEnd(position) || (within > 0 && !Costs.isLess(within, route.length(position)));
  }

  /** Whether the rest of the route visits the vias that are left, and ends at {@code end}. */
  boolean leadsTo(Stop end, Ends waypoints) {
    return waypoints.areVisitedBy(route, position, end);
  }

  /** Whether the rest of the route can be sent as a path of its own. */
  boolean canBeResent() {
    return route.canStartAt(position);
  }

  /** An agent a little beside a smooth line may have an obstacle between it and the next corner. */
  boolean isBehindCorner(Ends waypoints) {
    return !waypoints.startsInClosure()
        && !leg().seesNextCorner(waypoints.network(), point, position.offset());
  }

  /** Whether the way out of a closure now comes into the open, and then enters a closure again. */
  boolean reentersClosure(Ends waypoints) {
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

  private Course leg() {
    return route.legs().get(position.leg());
  }
}
