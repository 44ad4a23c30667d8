package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * Boxes on a map's plane round the places of a trip, or round what an edit changed. An edit can
 * close, open or move a place only if their surroundings meet.
 */
record Surroundings(List<Envelope> boxes) {
  /** More changed elements than this share one box, and a larger named goal gets none. */
  private static final int MAX_NODES = 256;

  /** Round some elements, as far as they matter to agents of a profile. */
  static Surroundings ofElements(int[] elements, Layout layout, Profile profile) {
    Stream<int[]> groups =
        elements.length > MAX_NODES
            ? Stream.of(elements)
            : Arrays.stream(elements).mapToObj(element -> new int[] {element});
    return new Surroundings(
        groups.map(group -> boxOf(layout.nodesAround(group, profile), layout)).toList());
  }

  /** Round an active trip's start, vias and goal. Empty if an edit anywhere may matter to those. */
  static Optional<Surroundings> ofPlaces(TrackedTrip trip, LiveMap map) {
    RouteRequest request = trip.request();
    // A chase's target moves more often than the map changes, so a box round it would not pay.
    if (trip.watch() == Watch.EVERYTHING || trip.isChase()) {
      return Optional.empty();
    }
    PlaceMatcher matcher = PlaceMatcher.of(trip.validated(), map);
    Layout layout = matcher.network().layout();
    // A place and the point that it is moved to may lie on opposite sides of its match.
    double margin =
        2 * (Math.max(request.getSnap(), request.getArriveWithin()) + layout.nodeSpan())
            + trip.validated().tolerance(layout);
    List<Envelope> boxes = new ArrayList<>();
    for (int[] nodes : nodesOfPlaces(trip, map, matcher)) {
      if (nodes.length == 0 || nodes.length > MAX_NODES) {
        return Optional.empty();
      }
      Envelope box = boxOf(nodes, layout);
      box.expandBy(margin);
      boxes.add(box);
    }
    if (isPartial(trip) && isOneGrid(layout)) {
      // Whatever opens nearer to the goal than the route's end may become the end.
      Envelope goal = boxes.get(boxes.size() - 1);
      Envelope end = boxOf(new int[] {trip.route(layout).last().node()}, layout);
      goal.expandBy(goal.distance(end) + goal.getDiameter());
    }
    return Optional.of(new Surroundings(boxes));
  }

  /**
   * Whether an opening may help a trip however far it is from its places, and however short the way
   * round it: the trip may avoid that way, or the opening may be a better end for a partial route.
   */
  static boolean missOpenings(TrackedTrip trip, Layout layout) {
    return trip.request().getAvoid() != null || (isPartial(trip) && !isOneGrid(layout));
  }

  boolean meet(Surroundings other) {
    return boxes.stream().anyMatch(box -> other.boxes.stream().anyMatch(box::intersects));
  }

  private static boolean isPartial(TrackedTrip trip) {
    return trip.watch() == Watch.REACH && trip.hasRoute();
  }

  private static boolean isOneGrid(Layout layout) {
    return layout instanceof GridLayout && !layout.hasSeveralFloors();
  }

  /** The goal comes last. A place that is off the map has no nodes. */
  private static List<int[]> nodesOfPlaces(TrackedTrip trip, LiveMap map, PlaceMatcher matcher) {
    RouteRequest request = trip.request();
    List<int[]> nodes = new ArrayList<>();
    nodes.add(nodesAt(requireNonNull(trip.lastPosition().place()), matcher));
    request.getVia().stream()
        .skip(trip.viaPassed())
        .forEach(via -> nodes.add(nodesAt(via, matcher)));
    nodes.add(
        request.getGoal() == null
            ? nodesAt(requireNonNull(request.getTo()), matcher)
            : requireNonNullElse(map.goal(request.getGoal()), new int[0]));
    return nodes;
  }

  private static int[] nodesAt(Place place, PlaceMatcher matcher) {
    return matcher.match(place).stream()
        .flatMapToInt(
            point -> {
              EdgePoint edge = point.edge();
              return edge == null
                  ? IntStream.of(point.node())
                  : IntStream.of(edge.from(), edge.to());
            })
        .toArray();
  }

  private static Envelope boxOf(int[] nodes, Layout layout) {
    var box = new Envelope();
    for (int node : nodes) {
      box.expandToInclude(layout.planeX(node), layout.planeY(node));
    }
    return box;
  }
}
