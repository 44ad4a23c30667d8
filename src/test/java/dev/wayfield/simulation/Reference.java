package dev.wayfield.simulation;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The contract's rules for statuses and routes, in the contract's order. */
final class Reference {
  private final RequestSnapshot query;
  private final RouteRequest request;
  private final List<ExpectedAnswer> outcomes = new ArrayList<>();

  private Reference(RequestSnapshot query) {
    this.query = query;
    request = query.request();
  }

  /** The right answers: one, unless the contract can be read in several ways. */
  static List<ExpectedAnswer> outcomes(RequestSnapshot query) {
    var reference = new Reference(query);
    reference.decide();
    return reference.outcomes;
  }

  private void decide() {
    if (Validity.isInvalid(request)) {
      allow(Status.INVALID);
      return;
    }
    if (Validity.mayBeUnsupported(query)) {
      allow(Status.INVALID);
    }
    if (query.map() == null) {
      allow(Status.UNKNOWN_MAP);
    } else if (Validity.isInvalidOnItsMap(query)) {
      allow(Status.INVALID);
    } else if (query.lacksGoal()) {
      allow(Status.UNKNOWN_GOAL);
    } else if (query.agent() == null || (query.isChase() && !knowsTarget())) {
      allow(Status.WAITING);
    } else if (!isOnMap(query.agent())) {
      allow(Status.OFF_MAP);
    } else {
      ReferenceWaypoint start = query.matcher().start(query.agent().getAt());
      decideRoute(start, false);
      if (query.map().layout.isGrid() && !start.isOpenIn(query.network())) {
        decideRoute(start, true);
      }
    }
  }

  private void decideRoute(ReferenceWaypoint start, boolean closuresBarDiagonals) {
    ReferenceNetwork network = query.network();
    List<ReferenceWaypoint> stops = query.via().stream().map(query.matcher()::destination).toList();
    ReferenceWaypoint goal =
        request.getGoal() != null
            ? new ReferenceWaypoint(query.namedGoal(), Double.NaN)
            : query.isChase()
                ? query.matcher().target(goalPlace())
                : query.matcher().destination(goalPlace());
    if (start.isOffMap()
        || goal.isOffMap()
        || stops.stream().anyMatch(ReferenceWaypoint::isOffMap)) {
      allow(Status.OFF_MAP);
      return;
    }
    if (!start.isOpenIn(network.withoutClosures)) {
      allow(Status.BLOCKED_START);
      return;
    }
    // A chaser that has caught up need not be led out if it turns to face a closed direction.
    if (query.isChase()
        && stops.isEmpty()
        && goal.openIn(network).places().containsAll(start.places())) {
      allow(Status.ARRIVED);
    }
    var router = new ReferenceRouter(network.states(closuresBarDiagonals), start, query.came());
    for (int i = 0; i < stops.size(); i++) {
      ReferenceWaypoint stop = approach(stops.get(i), query.via().get(i), router);
      if (stop.places().isEmpty()) {
        allow(Status.BLOCKED_GOAL);
        return;
      }
      router.pass(stop);
    }
    route(router, approach(goal, goalPlace(), router));
  }

  /** A destination's open places, or the nearest that a large agent fits in and can get to. */
  private ReferenceWaypoint approach(
      ReferenceWaypoint destination, Place asked, ReferenceRouter router) {
    Map<Integer, Double> gaps = query.matcher().approaches(destination, asked);
    if (gaps.isEmpty()) {
      return destination.openIn(query.network());
    }
    Set<Integer> reachable = router.reachable(gaps.keySet());
    if (!Collections.disjoint(reachable, gaps.keySet())) {
      gaps.keySet().retainAll(reachable);
    }
    Set<Integer> nearest = Nearest.among(gaps.keySet().stream(), gaps::get, Double.MAX_VALUE);
    return new ReferenceWaypoint(
        nearest, Double.NaN, destination.facing(), Collections.min(gaps.values()));
  }

  private void route(ReferenceRouter router, ReferenceWaypoint goal) {
    Optional<RouteConstraints> whole = router.routeTo(goal);
    Status shortfall = goal.places().isEmpty() ? Status.BLOCKED_GOAL : Status.UNREACHABLE;
    if (whole.isPresent()) {
      allow(Status.OK, whole.get());
    } else if (request.getPartial()) {
      for (Set<Integer> ends : nearestToGoal(router.reachable(Set.of()), goal.places())) {
        router
            .routeTo(new ReferenceWaypoint(ends, Double.NaN))
            .ifPresentOrElse(partial -> allow(shortfall, partial), () -> allow(shortfall));
      }
    } else {
      allow(shortfall);
    }
  }

  /**
   * The ends of a partial route: nearest to the goal as it was matched, or to where it was moved.
   */
  private Set<Set<Integer>> nearestToGoal(Set<Integer> reachable, Set<Integer> snapped) {
    ReferenceLayout layout = query.map().layout;
    Set<Integer> matched =
        request.getGoal() != null ? query.namedGoal() : query.matcher().match(goalPlace()).places();
    List<Place> goal =
        matched.stream()
            .map(place -> place == ReferenceLayout.NOWHERE ? goalPlace() : layout.place(place))
            .toList();
    Set<Set<Integer>> readings = new LinkedHashSet<>(Set.of(nearestTo(goal, reachable)));
    if (!snapped.isEmpty()) {
      readings.add(nearestTo(snapped.stream().map(layout::place).toList(), reachable));
    }
    return readings;
  }

  private Set<Integer> nearestTo(List<Place> goal, Set<Integer> reachable) {
    ReferenceLayout layout = query.map().layout;
    return Nearest.among(
        reachable.stream(),
        place ->
            goal.stream()
                .mapToDouble(at -> layout.distance(at, place))
                .filter(distance -> distance >= 0)
                .min()
                .orElse(Double.NaN),
        Double.MAX_VALUE);
  }

  private Place goalPlace() {
    return query.isChase() ? query.target().getAt() : request.getTo();
  }

  private boolean knowsTarget() {
    return isOnMap(query.target()) && !query.map().layout.lacksFloor(query.target().getAt());
  }

  private boolean isOnMap(AgentPosition position) {
    return position != null && position.getMap().equals(request.getMap());
  }

  private void allow(Status status) {
    outcomes.add(new ExpectedAnswer(status));
  }

  /** Allows a route, or arrival where the route may be short enough to count as that. */
  private void allow(Status status, RouteConstraints spec) {
    if (status == Status.OK && (spec.isDone() || mayBeWithinArrival(spec))) {
      allow(Status.ARRIVED);
    }
    if (status != Status.OK || !spec.isDone()) {
      outcomes.add(new ExpectedAnswer(status, spec));
    }
  }

  /** What is left must be on one floor, and take no link. */
  private boolean mayBeWithinArrival(RouteConstraints spec) {
    return spec.arrivalLength(request) > 0
        && !Costs.clearlyAbove(shortest(spec), spec.arrivalLength(request));
  }

  /** No route that the planner may choose for this specification is shorter than this. */
  private double shortest(RouteConstraints spec) {
    boolean onlyTheCheapest = query.wantsCheapest() && request.getSwitchMargin() == 0;
    if (onlyTheCheapest) {
      return spec.best().rides() ? Double.MAX_VALUE : spec.best().length();
    }
    ReferenceLayout layout = query.map().layout;
    return spec.start().places().stream()
            .flatMap(
                start ->
                    spec.end().places().stream()
                        .map(end -> layout.distance(layout.place(start), end)))
            .filter(distance -> distance >= 0)
            .reduce(Double.MAX_VALUE, Math::min)
        - 0.01;
  }
}
