package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** The rules by which a trip makes its stops. Each says when it may, and when it must. */
final class ReferenceStops {
  private static final double HAIR = 1e-6;

  private final RequestSnapshot query;
  private final ReferenceNetwork network;
  private final List<Place> via;
  private final double nearEnough;

  ReferenceStops(RequestSnapshot query) {
    this.query = query;
    network = query.network();
    via = query.request().getVia();
    nearEnough = Math.max(query.tolerance(), query.request().getArriveWithin());
  }

  /** Every place at which a route may make a stop. */
  Set<Integer> places(int stop) {
    if (stop == via.size()) {
      return Set.of();
    }
    ReferenceWaypoint point = query.matcher().destination(via.get(stop));
    Set<Integer> places = new HashSet<>(point.openIn(network).places());
    places.addAll(query.matcher().approaches(point, via.get(stop)).keySet());
    return places;
  }

  /** Counts on over the stops that an agent is near enough to have made. */
  int mostMadeAt(int made, Place position) {
    Set<Integer> starts = query.matcher().start(position).places();
    return countOn(
        made,
        stop ->
            places(stop).stream()
                .anyMatch(place -> starts.contains(place) || isNear(position, stop, place, HAIR)));
  }

  /** The same for those that it must have made. Nearness counts only for a new position. */
  int leastMadeAt(int made, Place position, boolean isNew) {
    ReferenceWaypoint here = query.matcher().match(position);
    return countOn(
        made,
        stop -> {
          ReferenceWaypoint point = query.matcher().match(via.get(stop));
          return isPlain(point)
              && (isAt(here, point)
                  || (isNew
                      && point.places().stream()
                          .allMatch(place -> isNear(position, stop, place, -HAIR))));
        });
  }

  /** Whether a stop is open just where it was asked for. */
  private boolean isPlain(ReferenceWaypoint stop) {
    return stop.places().size() == 1
        && stop.isOpenIn(network)
        && stop.places().stream().noneMatch(network::isTooTight);
  }

  private boolean isAt(ReferenceWaypoint here, ReferenceWaypoint stop) {
    var space = network.states(false);
    return here.places().equals(stop.places())
        && space.starts(here, Bearing.UNKNOWN).stream().allMatch(state -> space.isAt(state, stop));
  }

  /** A grid with a frame has a stop just where it was asked for, unless it has to move. */
  private Place pointOf(int stop, int place) {
    ReferenceLayout layout = network.layout;
    return layout.isGrid() && layout.locate(via.get(stop)) == place
        ? layout.measured(via.get(stop))
        : layout.place(place);
  }

  private double distance(Place position, int stop, int place) {
    return network.layout.distance(position, place) >= 0
        ? Points.distance(network.layout.measured(position), pointOf(stop, place))
        : Double.NaN;
  }

  private boolean isNear(Place position, int stop, int place, double margin) {
    return nearEnough > 0
        && distance(position, stop, place) <= nearEnough + margin
        && ReferenceSight.isClear(network, position, place);
  }

  /** Counts on over the stops that the straight line between two positions may have made. */
  int mostMadeBetween(int made, Place from, Place to) {
    return countOn(
        made,
        stop ->
            places(stop).stream()
                .anyMatch(
                    place ->
                        gapToLine(from, to, stop, place) <= nearEnough + HAIR
                            && (isInSight(from, to, place)
                                || mayBeSmallDetour(
                                    from, lengthOf(from, List.of(place), to), to))));
  }

  /** Whether that line must have made a stop, as it passes near with no wall in the way. */
  boolean isSurelyMadeBetween(int stop, Place from, Place to) {
    // Where there are links, the agent may have taken one and not the line.
    if (stop == via.size()
        || !network.rides().isEmpty()
        || query.matcher().match(from).isOffMap()
        || query.matcher().match(to).isOffMap()) {
      return false;
    }
    ReferenceWaypoint point = query.matcher().match(via.get(stop));
    return isPlain(point)
        && point.places().stream()
            .allMatch(
                place ->
                    gapToLine(from, to, stop, place) < nearEnough - HAIR
                        && isInSight(from, to, place)
                        && distance(from, stop, place) > nearEnough + HAIR);
  }

  private double gapToLine(Place from, Place to, int stop, int place) {
    ReferenceLayout layout = network.layout;
    Place point = pointOf(stop, place);
    return layout.distance(from, place) >= 0 && layout.distance(to, place) >= 0
        ? Points.distance(point, Points.nearest(layout.measured(from), layout.measured(to), point))
        : Double.NaN;
  }

  private boolean isInSight(Place from, Place to, int place) {
    return network.layout.isGrid()
        && ReferenceSight.isClear(network, from, place)
        && ReferenceSight.isClear(network, to, place);
  }

  /**
   * The detour rule. Where costs are not lengths, equally cheap ways differ in length, so any
   * detour may count as small.
   */
  boolean mayBeSmallDetour(Place from, double length, Place to) {
    return Double.isFinite(length)
        && (!costsAreLengths()
            || length * (query.isSmooth() ? 0.7 : 1)
                <= 2 * lengthOf(from, List.of(), to) * (1 + 1e-3) + HAIR);
  }

  private boolean costsAreLengths() {
    return network.turns.areFree()
        && network.layout.arcs().stream()
            .allMatch(arc -> Math.abs(network.way(arc, 1).cost() - arc.length()) < 1e-3);
  }

  /** The length of the cheapest way; infinite if there is none. */
  private double lengthOf(Place from, List<Integer> stops, Place to) {
    ReferenceWaypoint start = query.matcher().start(from);
    if (start.isOffMap()) {
      return Double.POSITIVE_INFINITY;
    }
    var router = new ReferenceRouter(network.states(false), start, Bearing.UNKNOWN);
    stops.forEach(stop -> router.pass(new ReferenceWaypoint(Set.of(stop), Double.NaN)));
    return router
        .routeTo(query.matcher().destination(to).openIn(network))
        .map(RouteConstraints::best)
        .map(Way::length)
        .orElse(Double.POSITIVE_INFINITY);
  }

  private int countOn(int made, IntPredicate isMade) {
    int count = made;
    while (count < via.size() && isMade.test(count)) {
      count++;
    }
    return count;
  }
}
