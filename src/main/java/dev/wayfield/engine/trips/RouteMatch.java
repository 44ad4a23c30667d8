package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;

/**
 * Where on a route an agent stands.
 *
 * @param point the point of the map that its position was matched to
 * @param byTolerance whether that point was chosen for being on the route
 * @param lag how far it is behind the furthest point that it has reached, as noise makes it be
 */
record RouteMatch(
    Route route, Route.Position position, Snap point, boolean byTolerance, double lag) {
  /** The same with its point as the agent is matched to it, which may allow other directions. */
  RouteMatch at(Snap matched) {
    return new RouteMatch(route, position, matched, byTolerance, lag);
  }

  int viaPassed() {
    return route.viaPassedAt(position);
  }

  boolean hasArrived(Waypoints waypoints) {
    double within = waypoints.arrivalLength();
    boolean atEnd =
        route.isEnd(position)
            || (within > 0
                && !CostComparison.isLess(within, route.length(position))
                && route.staysOnFloor(position, waypoints.network().layout()));
    return atEnd && waypoints.mayHaveArrivedAt(route.last());
  }

  /** Whether the rest of the route visits the vias that are left, and ends at {@code end}. */
  boolean leadsTo(Waypoint end, Waypoints waypoints) {
    return waypoints.areVisitedBy(route, position, end);
  }

  /**
   * A heading may have sent the route past a waypoint on this edge, where the agent can now turn.
   */
  boolean mayTurnRoundAtWaypoint() {
    EdgePoint edge = point.edge();
    if (edge == null || !edge.bothWays()) {
      return false;
    }
    for (Leg leg : route.legs()) {
      EdgePoint end = leg.last().edge();
      if (end != null && edge.isOnSameEdgeAs(end)) {
        return true;
      }
    }
    return false;
  }

  /** With no frame, a position on a smooth line may be rounded down to a cell that it misses. */
  boolean isBesideRoute() {
    return point.node() != route.pointAt(position).node();
  }

  /** Whether the rest of the route can be sent as a path of its own. */
  boolean canBeResent() {
    return route.canStartAt(position);
  }

  /** An agent a little beside a smooth line may have an obstacle between it and the next corner. */
  boolean isBehindCorner(Waypoints waypoints) {
    return !byTolerance
        && !waypoints.startsInClosure()
        && !leg().seesNextCorner(waypoints.network(), point, position.offset());
  }

  /** Whether the way out of a closure now comes into the open, and then enters a closure again. */
  boolean reentersClosure(Waypoints waypoints) {
    if (!waypoints.isExiting(route, position) || !route.listsEveryNode()) {
      return false;
    }
    int[] exitLeg = route.legs().get(0).nodes();
    for (int i = leg().indexAhead(position.offset()); i < exitLeg.length - 1; i++) {
      if (waypoints.network().isOpen(exitLeg[i])) {
        return true;
      }
    }
    return false;
  }

  /** The route must list every node, and the agent must be on one before its last. */
  int nextNode() {
    return leg().nodes()[leg().indexAhead(position.offset()) + 1];
  }

  private Leg leg() {
    return route.legs().get(position.leg());
  }
}
