package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.Waypoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out where a trip's agent is: which stops it has made, and where on its route it stands. */
final class TripLocator {
  /**
   * Where an agent is.
   *
   * @param sent empty if it has no route, or has left the one last sent
   * @param viaPassed how many stops it has made
   * @param heading the heading that it is taken to have reported
   * @param turnedAway whether that may make another route better than the one last sent
   */
  record Location(
      Waypoints waypoints,
      Optional<RouteMatch> sent,
      int viaPassed,
      @Nullable Double heading,
      boolean turnedAway) {}

  private final TrackedTrip trip;
  private final PlaceMatcher places;
  private final @Nullable Route route;
  private final ViaTracker stops;
  private final Place from;
  private final @Nullable Approach known;

  /** {@code known} is how the agent came to where it is, if its fleet knows that. */
  TripLocator(TrackedTrip trip, LiveMap map, Router router, Place from, @Nullable Approach known) {
    this.trip = trip;
    this.from = from;
    this.known = known;
    places = PlaceMatcher.of(trip.validated(), map);
    route =
        trip.hasRoute() ? trip.route(places.network().layout()).measuredOn(places.network()) : null;
    stops = new ViaTracker(trip.validated(), map, places, router, route);
  }

  /**
   * @param moved whether its position is new. If not, that was matched to its path before.
   * @param previous the position before a new one, if that was on this map
   * @param target in a chase, where the target is
   */
  Location locate(boolean moved, @Nullable Place previous, @Nullable Place target) {
    boolean mayMakeStops = moved || route == null;
    int made =
        mayMakeStops ? stops.countMade(trip.viaPassed(), previous, from, false) : trip.viaPassed();
    Optional<RouteMatch> near = nearPath(moved, made);
    var waypoints =
        new Waypoints(places, from, near.map(RouteMatch::point).orElse(null), made, target);
    Optional<RouteMatch> sent =
        near.isPresent() && !waypoints.isSnapped()
            ? Optional.of(near.get().at(waypoints.starts().get(0)))
            : onPath(waypoints, made, moved);
    if (sent.isEmpty() && previous != null) {
      made = stops.countMade(made, previous, from, true);
    } else if (sent.isPresent() && sent.get().viaPassed() > made) {
      made = stops.countMade(sent.get().viaPassed(), null, from, false);
    }
    var location = new Location(waypoints, sent, made, from.getHeading(), false);
    RouteTurns turns = waypoints.turns();
    return turns == null
        ? location
        : new ApproachTracker(trip, turns, route, known).follow(location, places, previous);
  }

  /** On a graph this is tried with no tolerance too, since it is quicker than the spatial index. */
  private Optional<RouteMatch> nearPath(boolean moved, int made) {
    boolean applies =
        places.movesFreely()
            ? moved && trip.validated().tolerance(places.network().layout()) > 0
            : from.getNode() == null;
    return route != null && applies
        ? new ToleranceMatcher(trip, route, places, stops, from, moved, made)
            .match()
            .filter(match -> moved || !isOtherVisit(match, made))
        : Optional.empty();
  }

  /** An agent that has not moved is where it was, even if its path comes back this way. */
  private boolean isOtherVisit(RouteMatch match, int made) {
    Route.Position last = trip.position();
    return match.viaPassed() > made
        || (match.position().leg() == last.leg()
            && !match.position().equals(last)
            && match.point().equals(match.route().pointAt(last)));
  }

  /** Looks on the path for the point of the map that the position was matched to. */
  private Optional<RouteMatch> onPath(Waypoints waypoints, int made, boolean moved) {
    for (int i = 0; route != null && i < waypoints.starts().size(); i++) {
      Snap point = waypoints.starts().get(i);
      Route.Position position = find(route, point, made);
      if (position != null && !skipsVia(route, position, waypoints, made, moved)) {
        return Optional.of(new RouteMatch(route, position, point, false, 0));
      }
    }
    return Optional.empty();
  }

  /**
   * Several legs may pass one point. Unless turns count, the one to the next stop that is not made
   * comes first.
   */
  private Route.@Nullable Position find(Route route, Snap point, int made) {
    Route.Position last = trip.position();
    int current = made > route.viaPassedAt(last) ? route.legAfter(made) : last.leg();
    boolean prefersEarlier = stops.prefersEarlierVisit(route, last, made);
    Route.Position found = null;
    for (int leg = current; leg >= last.leg() && (found == null || prefersEarlier); leg--) {
      double offset = route.legs().get(leg).offsetOf(point, leg == last.leg() ? last.offset() : 0);
      if (!Double.isNaN(offset) && (found == null || !route.at(leg, offset).isBefore(last))) {
        found = route.at(leg, offset);
      }
    }
    if (found != null) {
      return found;
    }
    for (int leg = current + 1; leg < route.legs().size(); leg++) {
      double offset = route.legs().get(leg).offsetOf(point);
      if (!Double.isNaN(offset)) {
        Route.Position later = route.at(leg, offset);
        return leg <= route.legAfter(made) || stops.allowsJump(route, last, later) ? later : null;
      }
    }
    // A stop stays made, but an agent may step back onto its exit leg.
    double back =
        route.hasExitLeg() && last.leg() == 1 ? route.legs().get(0).offsetOf(point) : Double.NaN;
    return Double.isNaN(back) ? null : route.at(0, back);
  }

  /** An agent makes a stop by going there, not by being snapped to the far side of it. */
  private boolean skipsVia(
      Route route, Route.Position position, Waypoints waypoints, int made, boolean moved) {
    int newlyPassed = route.viaPassedAt(position) - made;
    boolean atNextVia =
        newlyPassed == 1
            && position.offset() == 0
            && !waypoints.isAmbiguous()
            && (moved || isStillAt(made, waypoints));
    return newlyPassed > 0 && waypoints.isSnapped() && !atNextVia;
  }

  /** The change that snapped an agent to a stop of its route may have moved that stop too. */
  private boolean isStillAt(int stop, Waypoints waypoints) {
    Waypoint via = places.via(trip.request().getVia().get(stop)).waypoint();
    return waypoints.shaper().reaches(waypoints.starts().get(0), via);
  }
}
