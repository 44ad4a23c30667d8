package dev.wayfield.engine.trips;

import dev.wayfield.map.Layout;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.LinkedPaths;
import dev.wayfield.routing.path.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A trip's route, carried over to the map that replaces its own so that it need not be resent.
 *
 * @param cutAt the position of the old route at which it starts
 */
record RouteTransfer(Route route, Route.Position position, Route.Position cutAt) {
  /** Empty if the trip has no route, or the rest of it does not lie on the new map. */
  static Optional<RouteTransfer> of(TrackedTrip trip, Layout old, Layout replacement) {
    if (!trip.hasRoute() || !old.kind().equals(replacement.kind())) {
      return Optional.empty();
    }
    Route route = trip.route(old);
    Route.Position at = trip.position();
    if (old.equals(replacement)) {
      return Optional.of(
          new RouteTransfer(route, /* position= */ at, /* cutAt= */ new Route.Position(0, 0)));
    }

    List<Leg> legs = new ArrayList<>();
    double offset = at.offset();
    var cutAt = new Route.Position(at.leg(), 0);
    for (Leg leg : route.legs().subList(at.leg(), route.legs().size())) {
      Optional<Leg> moved = LinkedPaths.transfer(leg, 0, old, replacement);
      if (moved.isEmpty() && legs.isEmpty()) {
        // What lies behind the agent may be gone.
        moved = LinkedPaths.transfer(leg, offset, old, replacement);
        offset = leg.offsetAfterCut(offset);
        cutAt = at;
      }
      if (moved.isEmpty()) {
        return Optional.empty();
      }
      legs.add(moved.get());
    }
    var rest = new Route(legs, route.hasExitLeg() && at.leg() == 0, route.viaPassedAt(at));
    return Optional.of(new RouteTransfer(rest, new Route.Position(0, offset), cutAt));
  }

  /** The same for an agent whose profile may now give it another radius. */
  RouteTransfer withRadius(double radius) {
    List<Leg> legs = route.legs().stream().map(leg -> leg.withRadius(radius)).toList();
    return new RouteTransfer(
        new Route(legs, route.hasExitLeg(), route.viaPassed()), position, cutAt);
  }
}
