package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;
import static dev.wayfield.simulation.ReferenceProgress.OFF_PATH;

import dev.wayfield.events.Place;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every way in which one event may move a trip on: along its path, off it, and past its stops. */
final class ProgressReadings {
  private final RequestSnapshot query;
  private final SentPath path;
  private final ReferenceStops stops;
  private final Place position;

  /** The agent must be on the trip's map. {@code path} is null if none is known. */
  ProgressReadings(RequestSnapshot query, SentPath path) {
    this.query = query;
    this.path = path;
    stops = new ReferenceStops(query);
    position = query.agent().getAt();
  }

  /**
   * After a new position, for a trip whose path is known.
   *
   * @param previous the position before, or null if that was not on this map
   * @param mayStepBack whether the path behind the agent is surely still part of its route
   */
  Stream<ReferenceProgress> afterMove(
      ReferenceProgress before, Place previous, boolean mayStepBack) {
    int index = Math.max(0, before.index());
    Place last = lastPoint(before, previous);
    int nextStop = path.indexOf(stops.places(before.made()), index);
    // Behind a stop that it has made, an agent may be given a path that leaves the stop out.
    boolean keepsItsTail = mayStepBack && before.made() == 0;
    IntPredicate surely =
        segment ->
            before.index() != OFF_PATH && segment < nextStop && (segment > index || keepsItsTail);
    var noisy = new ReferenceTolerance(query, path, index, last, surely);
    Stream<ReferenceProgress> readings =
        noisy.isSurelyOnPath()
            ? noisy.readings(before)
            : Stream.concat(noisy.readings(before), matched(before, last, surely));
    return readings.distinct().flatMap(after -> withStops(before, after, previous, last));
  }

  /** Where on its path the agent was before. */
  private Place lastPoint(ReferenceProgress before, Place previous) {
    if (before.index() == OFF_PATH) {
      return path.places.get(0);
    }
    Place reported = before.standsAt() != null ? before.standsAt() : previous;
    Stream<Integer> starts =
        reported == null ? Stream.of() : query.matcher().start(reported).places().stream();
    return starts
        .filter(start -> path.segmentsWith(start).anyMatch(segment -> segment == before.index()))
        .findAny()
        .map(query.map().layout::place)
        .orElse(path.places.get(before.index()));
  }

  /** A position beyond the tolerance is matched like any other place, and may so be on the path. */
  private Stream<ReferenceProgress> matched(
      ReferenceProgress before, Place last, IntPredicate surely) {
    Set<Integer> starts = query.matcher().start(position).places();
    int here = query.here();
    boolean isOpen = query.network().isOpen(here);
    for (int near = before.index();
        near != OFF_PATH && near < Math.min(before.index() + 2, path.size());
        near++) {
      if (path.number(near) == here
          && isOpen
          && query.request().getVia().isEmpty()
          && !query.map().layout.isOnEdge(here)) {
        return Stream.of(before.at(near, null));
      }
    }
    boolean surelyOnPath =
        starts.equals(Set.of(here))
            && path.segmentsWith(here)
                .anyMatch(
                    segment ->
                        (path.number(segment) == here || isOpen)
                            && path.isExactlyOn(segment, here)
                            && (!query.map().layout.isOnEdge(here)
                                || (segment + 1 < path.size()
                                    && path.agrees(segment, Points.heading(position))))
                            && (surely.test(segment) || isShortJump(before, last, segment)));
    Stream<ReferenceProgress> onPath =
        starts.stream()
            .flatMapToInt(path::segmentsWith)
            .mapToObj(segment -> before.at(segment, null));
    return surelyOnPath ? onPath : Stream.concat(onPath, Stream.of(before.at(OFF_PATH, null)));
  }

  /** Whether the path to the position is under twice the straight line, and so no large detour. */
  private boolean isShortJump(ReferenceProgress before, Place last, int segment) {
    return before.index() != OFF_PATH
        && segment > before.index()
        && !query.isSmooth()
        && query.network().rides().isEmpty()
        && path.segmentsWith(query.here()).count() == 1
        && IntStream.range(before.index(), segment).allMatch(each -> path.length(each) >= 0)
        && path.along(segment, query.map().layout.place(query.here()))
                - path.along(before.index(), last)
            < 1.99 * query.map().layout.distance(last, query.here());
  }

  /**
   * After a new position, for a trip whose path the checker has not seen.
   *
   * @param shown the points of that path that answers have shown
   */
  Stream<ReferenceProgress> afterUnseenMove(ReferenceProgress before, List<Place> shown) {
    ReferenceLayout layout = query.map().layout;
    double rounding =
        layout.grids().stream().mapToDouble(grid -> grid.resolution).max().orElse(1e-6);
    Stream<Place> near =
        !ReferenceTolerance.applies(query)
            ? Stream.of()
            : shown.stream()
                .map(query::locate)
                .filter(place -> place != NOWHERE)
                .filter(
                    place ->
                        layout.distance(position, place) <= query.tolerance() + rounding
                            && ReferenceSight.isClear(query.network(), position, place))
                .map(place -> ReferenceTolerance.standingPlace(query, place));
    return Stream.concat(
            Stream.of(before.at(OFF_PATH, null)), near.map(point -> before.at(OFF_PATH, point)))
        .flatMap(
            after ->
                between(
                    after,
                    stops.leastMadeAt(before.made(), position, isJudged()),
                    query.request().getVia().size()));
  }

  /**
   * The points that a position may be taken for, on the path of a chaser that has arrived. It was
   * sent only its own place, though up to {@code arriveWithin} of the path is left.
   */
  List<Place> pointsOfUnsentPath(ReferenceProgress before, Place previous, Place sent) {
    if (query.request().getArriveWithin() == 0
        || query.target() == null
        || !ReferenceTolerance.applies(query)) {
      return List.of(sent);
    }
    ReferenceLayout layout = query.map().layout;
    Set<Integer> points = new TreeSet<>(query.matcher().target(query.target().getAt()).places());
    Stream.of(sent, before.standsAt(), previous)
        .filter(Objects::nonNull)
        .forEach(start -> points.addAll(query.matcher().start(start).places()));
    IntStream.range(0, layout.size()).forEach(points::add);
    if (layout instanceof ReferenceGraph graph) {
      graph
          .arcs()
          .forEach(arc -> points.addAll(graph.match(position, List.of(arc), query.tolerance())));
    }
    return points.stream().filter(point -> point != NOWHERE).map(layout::place).toList();
  }

  /** After a new position, for a trip that has no route. */
  Stream<ReferenceProgress> afterMoveWithNoRoute(ReferenceProgress before, Place previous) {
    return withStops(before, before.at(OFF_PATH, null), previous, null);
  }

  /**
   * After an event that leaves the agent where it is. A stop may have opened there, or moved there.
   */
  Stream<ReferenceProgress> inPlace(ReferenceProgress progress, boolean isNew) {
    Place at = Objects.requireNonNullElse(progress.standsAt(), position);
    int least = isJudged() ? stops.leastMadeAt(progress.made(), at, isNew) : progress.made();
    return between(progress, least, stops.mostMadeAt(progress.made(), at));
  }

  private Stream<ReferenceProgress> withStops(
      ReferenceProgress before, ReferenceProgress after, Place previous, Place last) {
    if (before.made() == query.request().getVia().size()) {
      return Stream.of(after);
    }
    List<Place> origins = Stream.of(previous, before.standsAt()).filter(Objects::nonNull).toList();
    Place at = Objects.requireNonNullElse(after.standsAt(), position);
    int most = before.made();
    for (int known = -1; known < most; ) {
      known = most;
      most = stops.mostMadeAt(stops.mostMadeAt(most, position), at);
      for (Place origin : origins) {
        most = stops.mostMadeBetween(most, origin, position);
      }
      most = after.index() == OFF_PATH ? most : mostMadeOnPath(most, before, after, last);
    }
    int least = before.made();
    if (isJudged()) {
      boolean passed =
          previous != null
              && origins.stream()
                  .allMatch(origin -> stops.isSurelyMadeBetween(before.made(), origin, position));
      least =
          after.standsAt() != null && query.tolerance() == 0
              ? least
              : stops.leastMadeAt(least + (passed ? 1 : 0), position, true);
    }
    // Beyond a stop that it has not made, an agent is not on its path.
    return between(after, least, most)
        .filter(
            each ->
                each.index() == OFF_PATH
                    || each.made() == query.request().getVia().size()
                    || path.indexOf(stops.places(each.made()), each.index()) < path.size()
                    || path.indexOf(stops.places(each.made()), 0) == path.size());
  }

  /** The stops that lie on the path between the agent's two points, if the detour rule holds. */
  private int mostMadeOnPath(
      int made, ReferenceProgress before, ReferenceProgress after, Place last) {
    int from = Math.max(0, before.index());
    int most = made;
    for (int index = path.indexOf(stops.places(most), from);
        index <= after.index();
        index = path.indexOf(stops.places(most), index)) {
      most++;
    }
    if (most == made || before.index() == OFF_PATH) {
      return most;
    }
    return query.standingAt(after.standsAt()).starts().stream()
            .filter(start -> start != NOWHERE)
            .map(query.map().layout::place)
            .anyMatch(
                point ->
                    isSmallDetour(
                        last, path.along(after.index(), point) - path.along(from, last), point))
        ? most
        : made;
  }

  /** The rule may be applied to the point of the path, or to the position that was taken for it. */
  private boolean isSmallDetour(Place last, double along, Place point) {
    Place reported = query.map().layout.measured(position);
    return stops.mayBeSmallDetour(last, along, point)
        || along + Points.distance(point, reported) <= 2.001 * Points.distance(last, reported);
  }

  /** Whether the request gets as far as looking at its stops. */
  private boolean isJudged() {
    return !query.lacksGoal() && !Validity.isInvalidOnItsMap(query);
  }

  private static Stream<ReferenceProgress> between(
      ReferenceProgress progress, int least, int most) {
    return IntStream.rangeClosed(least, most).mapToObj(progress::having);
  }
}
