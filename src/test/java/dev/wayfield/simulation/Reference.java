package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.ReferenceNetwork.Way;
import dev.wayfield.simulation.RouteConstraints.Escape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    } else if (query.lacksGoal()) {
      allow(Status.UNKNOWN_GOAL);
    } else if (query.agent() == null || (query.isChase() && !isOnMap(query.target()))) {
      allow(Status.WAITING);
    } else if (!isOnMap(query.agent())) {
      allow(Status.OFF_MAP);
    } else {
      decideStart();
    }
  }

  private void decideStart() {
    Set<Integer> snapped = snap(query, query.agent().getAt());
    decideRoute(snapped);
    int here = query.here();
    // An agent inside a closure may be led out of it, even if it could be snapped out.
    if (query.network().withoutClosures.isOpen(here) && !snapped.contains(here)) {
      decideRoute(Set.of(here));
    }
  }

  private void decideRoute(Set<Integer> starts) {
    ReferenceNetwork network = query.network();
    List<Set<Integer>> stops = query.via().stream().map(stop -> snap(query, stop)).toList();
    Set<Integer> goal =
        request.getGoal() != null ? query.map().goal(request.getGoal()) : snap(query, goalPlace());
    Set<Integer> openGoal = goal.stream().filter(network::isOpen).collect(Collectors.toSet());
    if (starts.contains(NOWHERE)
        || goal.contains(NOWHERE)
        || stops.stream().anyMatch(stop -> stop.contains(NOWHERE))) {
      allow(Status.OFF_MAP);
    } else if (starts.stream().noneMatch(network.withoutClosures::isOpen)) {
      allow(Status.BLOCKED_START);
    } else if (stops.stream().anyMatch(stop -> stop.stream().noneMatch(network::isOpen))) {
      allow(Status.BLOCKED_GOAL);
    } else {
      route(starts, stops, openGoal, false);
      if (starts.stream().noneMatch(network::isOpen)) {
        route(starts, stops, openGoal, true);
      }
    }
  }

  private void route(
      Set<Integer> starts, List<Set<Integer>> stops, Set<Integer> goal, boolean barDiagonals) {
    ReferenceNetwork network = query.network();
    Map<Integer, Way> sources = new HashMap<>();
    starts.forEach(start -> sources.put(start, Way.NONE));
    Map<Integer, Way> exits =
        Dijkstra.spread(
            sources,
            place -> network.isOpen(place) ? Map.of() : network.stepsOut(place, barDiagonals));
    exits.keySet().removeIf(place -> !network.isOpen(place));

    Map<Integer, Way> reached = tour(exits, stops);
    boolean reachable = goal.stream().anyMatch(reached::containsKey);
    Status status =
        reachable ? Status.OK : goal.isEmpty() ? Status.BLOCKED_GOAL : Status.UNREACHABLE;
    if (reachable || request.getPartial()) {
      for (Set<Integer> ends : reachable ? Set.of(goal) : nearestToGoal(reached.keySet(), goal)) {
        leadTo(ends, status, starts, stops, exits, barDiagonals);
      }
    } else {
      allow(status);
    }
  }

  /** Allows the best route by way of the cheapest exits that have one, or none if none has. */
  private void leadTo(
      Set<Integer> ends,
      Status status,
      Set<Integer> starts,
      List<Set<Integer>> stops,
      Map<Integer, Way> exits,
      boolean barDiagonals) {
    ReferenceNetwork network = query.network();
    boolean caught = starts.stream().noneMatch(network::isOpen);
    for (double costOut : exits.values().stream().map(Way::cost).sorted().toList()) {
      Map<Integer, Way> nearestExits = new HashMap<>(exits);
      nearestExits.values().removeIf(way -> !Costs.same(way.cost(), costOut));
      Map<Integer, Way> ways = tour(nearestExits, stops);
      Optional<Way> best =
          ends.stream().map(ways::get).filter(Objects::nonNull).reduce(Way::better);
      if (best.isPresent()) {
        Escape escape = caught ? new Escape(costOut, barDiagonals) : null;
        allow(status, new RouteConstraints(network, starts, stops, ends, best.get(), escape));
        return;
      }
    }
    allow(status);
  }

  /** The best ways to every place, by way of all the stops. */
  private Map<Integer, Way> tour(Map<Integer, Way> sources, List<Set<Integer>> stops) {
    ReferenceNetwork network = query.network();
    Map<Integer, Way> reached = Dijkstra.spread(sources, network::steps);
    for (Set<Integer> stop : stops) {
      reached.keySet().retainAll(stop);
      reached = Dijkstra.spread(reached, network::steps);
    }
    return reached;
  }

  /** The ends of a partial route: nearest to the goal as written, or to where it has snapped. */
  private Set<Set<Integer>> nearestToGoal(Set<Integer> reachable, Set<Integer> snapped) {
    ReferenceLayout layout = query.map().layout;
    List<Place> goal =
        request.getGoal() == null
            ? List.of(goalPlace())
            : query.map().goal(request.getGoal()).stream().map(layout::place).toList();
    Set<Set<Integer>> readings = new LinkedHashSet<>(Set.of(nearestTo(goal, reachable)));
    if (request.getSnap() > 0 && !snapped.isEmpty()) {
      readings.add(nearestTo(snapped.stream().map(layout::place).toList(), reachable));
    }
    return readings;
  }

  private Set<Integer> nearestTo(List<Place> goal, Set<Integer> reachable) {
    ReferenceLayout layout = query.map().layout;
    return nearest(
        reachable.stream(),
        place ->
            goal.stream().mapToDouble(at -> layout.distance(at, place)).min().orElse(Double.NaN),
        Double.MAX_VALUE);
  }

  /** Where a place of a request is: itself if it is open or nothing open is within reach. */
  static Set<Integer> snap(RequestSnapshot query, Place place) {
    ReferenceNetwork network = query.network();
    int exact = network.layout.locate(place);
    if (network.isOpen(exact) || query.request().getSnap() == 0) {
      return Set.of(exact);
    }
    Set<Integer> nearest =
        nearest(
            IntStream.range(0, network.layout.size()).filter(network::isOpen).boxed(),
            open -> network.layout.distance(place, open),
            query.request().getSnap());
    return nearest.isEmpty() ? Set.of(exact) : nearest;
  }

  private static Set<Integer> nearest(
      Stream<Integer> places, ToDoubleFunction<Integer> distance, double limit) {
    List<Integer> near =
        places
            .filter(place -> distance.applyAsDouble(place) <= limit + ReferenceGrid.HAIR)
            .toList();
    double least = near.stream().mapToDouble(distance).min().orElse(0);
    return near.stream()
        .filter(place -> distance.applyAsDouble(place) <= least + ReferenceGrid.HAIR)
        .collect(Collectors.toSet());
  }

  private Place goalPlace() {
    return query.isChase() ? query.target().getAt() : request.getTo();
  }

  private boolean isOnMap(AgentPosition position) {
    return position != null && position.getMap().equals(request.getMap());
  }

  private void allow(Status status) {
    outcomes.add(new ExpectedAnswer(status));
  }

  /** Allows a route, or arrival where the route may be short enough to count as that. */
  private void allow(Status status, RouteConstraints spec) {
    if (status == Status.OK && !Costs.clearlyAbove(shortest(spec), request.getArriveWithin())) {
      allow(Status.ARRIVED);
    }
    if (status != Status.OK || !spec.isDone()) {
      outcomes.add(new ExpectedAnswer(status, spec));
    }
  }

  /** No route that the planner may choose for this specification is shorter than this. */
  private double shortest(RouteConstraints spec) {
    boolean onlyTheCheapest = query.wantsCheapest() && request.getSwitchMargin() == 0;
    if (onlyTheCheapest || request.getArriveWithin() == 0) {
      return spec.best().length();
    }
    ReferenceLayout layout = query.map().layout;
    return spec.starts().stream()
            .flatMap(
                start -> spec.ends().stream().map(end -> layout.distance(layout.place(start), end)))
            .reduce(Double.MAX_VALUE, Math::min)
        - 0.01;
  }
}
