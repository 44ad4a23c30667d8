package dev.wayfield.simulation;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Place;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far a trip has come. The contract does not always say, as when an agent jumps to a place that
 * its path visits twice, so the checker keeps every possibility until an answer rules it out.
 *
 * @param passed how many stops lie behind the agent
 * @param index the agent's place in the path that it was last sent, or {@link #OFF_PATH}
 * @param verdict the last verdict on the rest of that path
 */
record ReferenceProgress(int passed, int index, PathQuality verdict) {
  static final int OFF_PATH = -1;
  static final ReferenceProgress START = new ReferenceProgress(0, OFF_PATH, PathQuality.NO_PATH);

  /**
   * The path from the agent on. There is none if the agent is not on the path, and there are
   * several if it can snap to different cells of one smooth line.
   */
  List<NumberedPath> rests(RequestSnapshot query, List<Place> path) {
    if (index == OFF_PATH || query.map() == null) {
      return List.of();
    }
    List<Integer> fromCorner = query.locate(path.subList(index, path.size()));
    int corner = fromCorner.get(0);
    List<NumberedPath> rests = new ArrayList<>();
    for (int start : starts(query)) {
      if (start != corner && isOnLine(query, path, index, start)) {
        List<Integer> rest = new ArrayList<>(fromCorner);
        rest.set(0, start);
        rests.add(new NumberedPath(rest, true, corner));
      }
    }
    if (rests.isEmpty() || starts(query).contains(corner)) {
      rests.add(new NumberedPath(fromCorner, query.isSmooth(), ReferenceLayout.NOWHERE));
    }
    return rests;
  }

  /** The agent's place, and those that it may snap to. */
  private static Set<Integer> starts(RequestSnapshot query) {
    Set<Integer> starts = new TreeSet<>(Set.of(query.here()));
    if (query.agent().getMap().equals(query.request().getMap())) {
      starts.addAll(Reference.snap(query, query.agent().getAt()));
    }
    return starts;
  }

  /** Where in its path an agent may be, after it has reported a position. */
  Stream<ReferenceProgress> afterMove(RequestSnapshot query, List<Place> path) {
    if (path == null) {
      boolean mayHaveSkipped = query.request().getAnswer() == AnswerKind.NEXT_STEP;
      return IntStream.rangeClosed(
              passed, mayHaveSkipped ? query.request().getVia().size() : passed)
          .mapToObj(stops -> new ReferenceProgress(stops, OFF_PATH, verdict));
    }
    List<Integer> places = query.locate(path);
    int here = query.here();
    for (int near = index; near != OFF_PATH && near < Math.min(index + 2, path.size()); near++) {
      if (places.get(near) == here && query.network().isOpen(here)) {
        return at(near, query, places);
      }
    }
    Set<Integer> starts = starts(query);
    Stream<ReferenceProgress> onPath =
        IntStream.range(0, path.size())
            .filter(
                i ->
                    starts.stream()
                        .anyMatch(at -> places.get(i).equals(at) || isOnLine(query, path, i, at)))
            .boxed()
            .flatMap(i -> at(i, query, places));
    boolean surelyOnPath =
        starts.size() == 1
            && (places.contains(here)
                || (query.network().isOpen(here) && isExactlyOnALine(query, path)));
    // Behind a stop that it has passed, an agent may be given a path that leaves the stop out.
    return surelyOnPath && passed == 0
        ? onPath
        : Stream.concat(onPath, Stream.of(new ReferenceProgress(passed, OFF_PATH, verdict)));
  }

  /** An agent that skips ahead along its path may count as having passed the stops between. */
  private Stream<ReferenceProgress> at(int newIndex, RequestSnapshot query, List<Integer> places) {
    List<Place> via = query.request().getVia();
    int most = passed;
    for (int place : places.subList(Math.max(0, Math.min(index, newIndex)), newIndex + 1)) {
      while (most < via.size() && isAtStop(query, via.get(most), place)) {
        most++;
      }
    }
    return IntStream.rangeClosed(passed, most)
        .mapToObj(stops -> new ReferenceProgress(stops, newIndex, verdict));
  }

  /** Marks the stops at which the agent stands as passed. A closed one may or may not count. */
  Stream<ReferenceProgress> afterStops(RequestSnapshot query) {
    List<Place> via = query.request().getVia();
    if (passed == via.size() || query.map() == null || query.agent() == null) {
      return Stream.of(this);
    }
    if (starts(query).stream().noneMatch(start -> isAtStop(query, via.get(passed), start))) {
      return Stream.of(this);
    }
    Stream<ReferenceProgress> further =
        new ReferenceProgress(passed + 1, index, verdict).afterStops(query);
    boolean surely =
        !query.lacksGoal()
            && query.network().isOpen(query.here())
            && query.map().layout.locate(via.get(passed)) == query.here();
    return surely ? further : Stream.concat(further, Stream.of(this));
  }

  private static boolean isAtStop(RequestSnapshot query, Place stop, int place) {
    return place != ReferenceLayout.NOWHERE
        && (query.map().layout.locate(stop) == place
            || Reference.snap(query, stop).contains(place));
  }

  /** Whether a smooth path's line from this corner to the next touches a cell. */
  private static boolean isOnLine(RequestSnapshot query, List<Place> path, int corner, int cell) {
    if (!query.isSmooth() || corner + 1 == path.size() || cell == ReferenceLayout.NOWHERE) {
      return false;
    }
    int from = query.locate(path.get(corner));
    int to = query.locate(path.get(corner + 1));
    return from != ReferenceLayout.NOWHERE
        && to != ReferenceLayout.NOWHERE
        && cell != to
        && new StraightLine(query.network(), from, to).touches(cell);
  }

  private static boolean isExactlyOnALine(RequestSnapshot query, List<Place> path) {
    if (!query.isSmooth()) {
      return false;
    }
    Place at = query.map().layout.place(query.here());
    return IntStream.range(1, path.size())
        .mapToObj(i -> new Line2D.Double(point(path.get(i - 1)), point(path.get(i))))
        .anyMatch(line -> line.ptSegDistSq(point(at)) < ReferenceGrid.HAIR);
  }

  private static Point2D point(Place place) {
    return new Point2D.Double(place.getX(), place.getY());
  }
}
