package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.events.Place;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteProjector;
import dev.wayfield.routing.path.RouteProjector.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Takes a position that is within a trip's tolerance of its path to be on that path. Where the path
 * comes near more than once, it prefers the part that the agent could have reached.
 */
final class ToleranceMatcher {
  /** In tolerances. */
  private static final int NEAR_THE_END = 4;

  private final Route route;
  private final Route.Position last;
  private final PlaceMatcher places;
  private final ViaTracker stops;
  private final Place place;

  /** If not, the place is a point that was matched before, and needs no tolerance. */
  private final boolean isNew;

  private final RouteProjector projector;
  private final double tolerance;
  private final double lag;

  /** The agent has made the stops before this leg, so it may be on any leg up to it. */
  private final int lastFreeLeg;

  private final boolean prefersEarlierVisit;

  /** How far the length of route to a point may exceed twice the straight line to it. */
  private final double slack;

  ToleranceMatcher(
      TrackedTrip trip,
      Route route,
      PlaceMatcher places,
      ViaTracker stops,
      Place place,
      boolean isNew,
      int viaPassed) {
    Layout layout = places.network().layout();
    LocalPlane plane = layout.locations().planeAround(place);
    this.route = route;
    this.last = trip.position();
    this.places = places;
    this.stops = stops;
    this.place = place;
    this.isNew = isNew;
    tolerance = isNew ? trip.validated().tolerance(layout) : 0;
    lag = trip.lag();
    lastFreeLeg = route.legAfter(viaPassed);
    prefersEarlierVisit = stops.prefersEarlierVisit(route, last, viaPassed);
    // An agent that has made a stop may turn back without going all the way to it.
    boolean mayTurnBack = viaPassed > route.viaPassedAt(last);
    slack = 2 * (mayTurnBack ? trip.validated().nearEnough(layout) : tolerance);
    projector =
        new RouteProjector(
            route, last, plane, plane.direction(places.movesFreely() ? null : place.getHeading()));
  }

  Optional<RouteMatch> match() {
    return reachable(tolerance).or(this::anywhere).or(this::strayNearTheEnd);
  }

  /** Near its goal, one bad GPS fix could send a vehicle round the block, or end its trip early. */
  private Optional<RouteMatch> strayNearTheEnd() {
    return places.network().layout().isGeographic()
            && projector.distanceToEnd() <= NEAR_THE_END * tolerance
        ? reachable(2 * tolerance)
        : Optional.empty();
  }

  /** The nearest point that is not much further along the path than in a straight line. */
  private Optional<RouteMatch> reachable(double within) {
    double moved = projector.moved();
    double behind = 2 * tolerance > lag ? 2 * tolerance - lag : rounding();
    List<Candidate> near = projector.candidates(within, behind, 2 * moved + slack);
    near.removeIf(
        each ->
            each.leg() > lastFreeLeg
                && !ViaTracker.isDirect(each.along() + each.distance(), leastMoved()));
    // If the path only comes nearer beyond that stretch, the agent has left the stretch.
    for (Candidate candidate : near) {
      if (projector.isLocalMinimum(candidate) && isOnSameFloor(candidate)) {
        return nearestInSight(near, true);
      }
    }
    return Optional.empty();
  }

  private boolean isOnSameFloor(Candidate candidate) {
    Layout layout = places.network().layout();
    return !layout.hasSeveralFloors()
        || projector
            .positionOf(candidate)
            .map(position -> layout.place(route.pointAt(position)))
            .filter(point -> Objects.equals(point.getFloor(), place.getFloor()))
            .isPresent();
  }

  /** A point of an edge is rounded, so an agent that stands still may seem this far behind it. */
  private double rounding() {
    EdgePoint edge = route.pointAt(last).edge();
    return edge != null && places.network().layout() instanceof GraphLayout graph
        ? Layout.TIE * graph.stepLength(edge.from(), edge.to())
        : 0;
  }

  private double leastMoved() {
    Layout layout = places.network().layout();
    Snap before = route.pointAt(last);
    return stops.leastLength(
        layout.planeAround(before.x(), before.y()), layout.locations().planeAround(place));
  }

  /** For an agent that has turned back, or has gone a long way round since it last reported. */
  private Optional<RouteMatch> anywhere() {
    List<Candidate> near =
        projector.candidates(tolerance, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    // At a crossing, or where it comes back alongside, the path ahead wins over the path behind.
    List<Candidate> ahead = new ArrayList<>(near);
    ahead.removeIf(each -> each.along() < 0 || !projector.isLocalMinimum(each));
    Optional<RouteMatch> jump = nearestInSight(ahead, false);
    if (jump.isPresent()
        && jump.get().position().leg() > lastFreeLeg
        && !stops.allowsJump(route, last, jump.get().position())) {
      ahead.removeIf(each -> each.leg() > lastFreeLeg);
      jump = nearestInSight(ahead, false);
    }
    if (jump.isEmpty()) {
      near.removeIf(each -> each.leg() > lastFreeLeg);
      return nearestInSight(near, false);
    }
    // One bad GPS fix is likelier than a jump, which could end the trip from the opposite lane.
    Optional<RouteMatch> outlier =
        places.network().layout().isGeographic() ? reachable(2 * tolerance) : Optional.empty();
    return outlier.isPresent() ? outlier : jump;
  }

  private Optional<RouteMatch> nearestInSight(List<Candidate> candidates, boolean reachable) {
    if (candidates.size() > 1) {
      candidates.sort(this::compare);
    }
    for (Candidate candidate : candidates) {
      Optional<Route.Position> position = projector.positionOf(candidate);
      if (position.isPresent()) {
        Snap point = route.pointAt(position.get());
        if (mayBeAt(point)) {
          double newLag = reachable ? Math.max(0, lag - candidate.along()) : 0;
          return Optional.of(new RouteMatch(route, position.get(), point, true, newLag));
        }
      }
    }
    return Optional.empty();
  }

  private boolean mayBeAt(Snap point) {
    return places.sees(place, point)
        && places.mayUse(point, place)
        && !(isNew && places.isClosedForGood(point));
  }

  /**
   * Nearest first. A tie goes to the leg after a stop that is made, or where turns count to a point
   * that is not behind, and then to the least move.
   */
  private int compare(Candidate one, Candidate other) {
    // As floats, distances that differ only by rounding are equal.
    int order = Float.compare((float) one.distance(), (float) other.distance());
    if (order == 0) {
      order =
          prefersEarlierVisit
              ? Boolean.compare(isBehind(one), isBehind(other))
              : Integer.compare(
                  Math.min(other.leg(), lastFreeLeg), Math.min(one.leg(), lastFreeLeg));
    }
    return order != 0 ? order : Double.compare(Math.abs(one.along()), Math.abs(other.along()));
  }

  private boolean isBehind(Candidate candidate) {
    return projector.positionOf(candidate).filter(position -> position.isBefore(last)).isPresent();
  }
}
