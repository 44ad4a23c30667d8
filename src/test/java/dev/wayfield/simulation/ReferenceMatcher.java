package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.simulation.ReferenceLayout.Arc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Where the places of a request lie on the map. */
record ReferenceMatcher(ReferenceNetwork network, RouteRequest request) {
  /** A place's cell or node, or on a graph the nearest point of an edge, whether open or not. */
  ReferenceWaypoint match(Place place) {
    if (!isMatchedToEdges(place)) {
      return new ReferenceWaypoint(Set.of(network.layout.locate(place)), Points.heading(place));
    }
    double bound = request.getSnap() > 0 ? request.getSnap() : graph().defaultBound();
    Set<Integer> points = graph().match(place, arcsAlong(place, network::mayUse), bound);
    return new ReferenceWaypoint(
        points.isEmpty() ? Set.of(NOWHERE) : points, Points.heading(place));
  }

  /** An agent inside a closure is not moved, and no other is moved across a wall. */
  ReferenceWaypoint start(Place place) {
    ReferenceWaypoint match = match(place);
    return match.isOpenIn(network.withoutClosures)
        ? match
        : snap(
            place,
            match,
            open -> !network.layout.isGrid() || ReferenceSight.isClear(network, place, open));
  }

  /**
   * A stop or a goal: its match, unless that is not open and an open place is within {@code snap}.
   */
  ReferenceWaypoint destination(Place place) {
    ReferenceWaypoint match = match(place);
    return match.isOpenIn(network) ? match : snap(place, match, open -> true);
  }

  /** A target's heading picks its edge, but a chaser may come from either end. */
  ReferenceWaypoint target(Place place) {
    var match = new ReferenceWaypoint(match(place).places(), Double.NaN);
    return match.isOpenIn(network) ? match : snap(place, match, open -> true);
  }

  private ReferenceWaypoint snap(Place place, ReferenceWaypoint match, IntPredicate allowed) {
    if (request.getSnap() == 0) {
      return match;
    }
    Set<Integer> nearest =
        isMatchedToEdges(place)
            ? graph().match(place, arcsAlong(place, this::isOpen), request.getSnap())
            : Nearest.among(
                openPlaces()
                    .filter(open -> network.layout.distance(place, open) <= 2 * request.getSnap())
                    .filter(allowed)
                    .boxed(),
                open -> network.layout.distance(place, open),
                request.getSnap());
    return nearest.isEmpty() ? match : new ReferenceWaypoint(nearest, match.heading());
  }

  /**
   * The places at which an agent may stop short of a destination that it is too large for, each
   * with its gap. There are none if it fits there.
   *
   * @param asked the place that was asked for, or null for a named goal
   */
  Map<Integer, Double> approaches(ReferenceWaypoint destination, Place asked) {
    Map<Integer, Double> gaps = new HashMap<>();
    if (request.getArriveWithin() == 0
        || destination.openIn(network).places().stream()
            .anyMatch(open -> !network.isTooTight(open))) {
      return gaps;
    }
    for (int tight : destination.places()) {
      if (network.isTooTight(tight)) {
        Place place =
            asked == null || !network.layout.isGrid() ? network.layout.place(tight) : asked;
        standingPlaces(place)
            .filter(
                near ->
                    network.layout.distance(place, near)
                        <= request.getArriveWithin() + ReferenceGrid.HAIR)
            .filter(near -> ReferenceSight.isClear(network, place, near))
            .forEach(near -> gaps.merge(near, network.layout.distance(place, near), Math::min));
      }
    }
    return gaps;
  }

  /** The open cells, or a node with the nearest point to it of each open edge. */
  private IntStream standingPlaces(Place around) {
    if (network.layout.isGrid()) {
      return openPlaces();
    }
    IntStream feet =
        graph().arcs().stream()
            .filter(this::isOpen)
            .flatMap(arc -> graph().match(around, List.of(arc), request.getArriveWithin()).stream())
            .mapToInt(foot -> foot);
    return IntStream.concat(IntStream.of(graph().locate(around)), feet);
  }

  private IntStream openPlaces() {
    return IntStream.range(0, network.layout.size()).filter(network::isOpen);
  }

  private boolean isOpen(Arc arc) {
    return network.arcsFrom(arc.from()).stream().anyMatch(open -> open.id() == arc.id());
  }

  /** An edge between floors is matched only at its nodes, where a heading rules nothing out. */
  private List<Arc> arcsAlong(Place place, Predicate<Arc> allowed) {
    return graph().arcs().stream()
        .filter(allowed)
        .filter(
            arc ->
                !graph().isOnOneFloor(arc)
                    || Points.agree(graph().heading(arc), Points.heading(place)))
        .toList();
  }

  private boolean isMatchedToEdges(Place place) {
    return !network.layout.isGrid() && place.getNode() == null;
  }

  private ReferenceGraph graph() {
    return (ReferenceGraph) network.layout;
  }
}
