package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.events.Place;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.MoveTracer;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteTurns;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the way that a trip's agent came, for the cost of its next turn. A trip stores only how
 * it came to the start of its route, and the way that it faces. The route gives the rest.
 *
 * @param known how the agent came to where it is, if its fleet knows that
 */
record ApproachTracker(
    TrackedTrip trip, RouteTurns turns, @Nullable Route route, @Nullable Approach known) {
  /** With a tolerance, a heading that is at most so far off its path's is noise. */
  private static final double NOISE_DEGREES = 45;

  private static final double ROUNDING_DEGREES = 1e-6;

  /**
   * How a trip came to a position of its route on the layout that it was planned on, whatever has
   * become of its profile since.
   */
  static Approach approachAt(TrackedTrip trip, Layout layout, Route.Position position) {
    if (!trip.hasRoute() || layout instanceof MeshLayout) {
      return trip.approach();
    }
    return new RouteTurns(TurnCosts.ofAnyAgent(layout))
        .approachAt(trip.route(layout), trip.approach(), position);
  }

  /** How it came to where it was at its last evaluation. */
  private Approach atLastPosition() {
    Approach came =
        route == null ? trip.approach() : turns.approachAt(route, trip.approach(), trip.position());
    return came.facing(trip.heading());
  }

  /**
   * Tells a location's waypoints how the agent came there.
   *
   * @param previous the position before a new one; null if there is none, or it has not moved
   */
  TripLocator.Location follow(
      TripLocator.Location location, PlaceMatcher places, @Nullable Place previous) {
    Waypoints waypoints = location.waypoints();
    double reported = waypoints.approach().heading();
    Optional<RouteMatch> sent = location.sent().filter(match -> !hasTurnedBack(match));
    if (sent.isEmpty()) {
      waypoints.setApproach(offRoute(waypoints, places, previous).facing(reported));
      return new TripLocator.Location(
          waypoints, sent, location.viaPassed(), location.heading(), false);
    }

    RouteMatch match = sent.get();
    Approach came = turns.approachAt(match.route(), trip.approach(), match.position());
    double ahead = turns.headingAhead(match.route(), match.position());
    // An agent that has not moved still faces the way that it did, unless it says otherwise.
    Approach before = match.position().equals(trip.position()) ? came.facing(trip.heading()) : came;
    Double heading = location.heading();
    double off = degreesOutside(reported, came.heading(), ahead);
    if (off > ROUNDING_DEGREES
        && off <= NOISE_DEGREES
        && match.byTolerance()
        && trip.validated().tolerance(turns.costs().layout()) > 0) {
      boolean hasTurned =
          Double.isNaN(came.heading())
              || Headings.angle(reported, ahead) < Headings.angle(reported, came.heading());
      reported = hasTurned && !Double.isNaN(ahead) ? ahead : came.heading();
      heading = reported;
    }

    waypoints.setApproach(before.facing(reported));
    // Turning toward its next step makes no other route better. On an edge, it has no other way.
    boolean turnedAway =
        match.point().edge() == null
            && degreesOutside(reported, before.heading(), ahead) > ROUNDING_DEGREES;
    return new TripLocator.Location(waypoints, sent, location.viaPassed(), heading, turnedAway);
  }

  /** An agent that is behind its last point, and not by noise, comes to it the other way. */
  private boolean hasTurnedBack(RouteMatch match) {
    return match.position().isBefore(trip.position()) && match.lag() == 0;
  }

  private Approach offRoute(Waypoints waypoints, PlaceMatcher places, @Nullable Place previous) {
    if (known != null || previous == null) {
      return known == null ? atLastPosition() : known;
    }
    List<Snap> last =
        route == null ? places.match(previous) : List.of(route.pointAt(trip.position()));
    return last.isEmpty() || waypoints.starts().isEmpty()
        ? Approach.UNKNOWN
        : new MoveTracer(turns.costs())
            .after(atLastPosition(), last.get(0), waypoints.starts().get(0));
  }

  /** How far a heading lies outside the turn from one to another. */
  private static double degreesOutside(double heading, double from, double to) {
    double fromFirst = Headings.angle(from, heading);
    double toLast = Headings.angle(heading, to);
    if (Double.isNaN(from) || Double.isNaN(to)) {
      return fromFirst + toLast;
    }
    return fromFirst + toLast <= Headings.angle(from, to) + ROUNDING_DEGREES
        ? 0
        : Math.min(fromFirst, toLast);
  }
}
