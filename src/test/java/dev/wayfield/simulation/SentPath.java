package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The path that a trip was last sent, on its map as that is now. Segment {@code i} leads from place
 * {@code i} to the next.
 */
final class SentPath {
  /** A position so near to a smooth line is on it. */
  private static final double ON_LINE_CELLS = 1e-3;

  final List<Place> places;

  /**
   * Points on edges before which the planner may have dropped the path, without sending it again.
   */
  final Set<Place> cuts;

  private final RequestSnapshot query;
  private final ReferenceLayout layout;
  private final List<Integer> numbers;

  SentPath(List<Place> places, Set<Place> cuts, RequestSnapshot query) {
    this.cuts = cuts;
    this.places = places;
    this.query = query;
    layout = query.map().layout;
    numbers = query.locate(places);
  }

  int size() {
    return places.size();
  }

  int number(int index) {
    return numbers.get(index);
  }

  /** NaN if the segment is a link, leaves its floor, or has no coordinates. */
  double length(int segment) {
    return places.get(segment + 1).getLink() != null
        ? Double.NaN
        : Points.distance(places.get(segment), places.get(segment + 1));
  }

  /** The length of path up to a point of a segment. Segments with no length count as 0. */
  double along(int segment, Place point) {
    return DoubleStream.concat(
            IntStream.range(0, segment).mapToDouble(this::length),
            DoubleStream.of(Points.distance(places.get(segment), layout.measured(point))))
        .filter(length -> length > 0)
        .sum();
  }

  /** The path from an agent on. There are several if it can snap to different cells of one line. */
  List<NumberedPath> rests(int index, Set<Integer> starts) {
    List<NumberedPath> rests = new ArrayList<>();
    int corner = number(index);
    List<String> links = NumberedPath.linksOf(places.subList(index, size()));
    for (int start : starts) {
      if (start != corner && isWithin(index, start)) {
        List<Integer> rest = new ArrayList<>(numbers.subList(index, size()));
        rest.set(0, start);
        if (query.isSmooth()) {
          sharesBehind(index, start)
              .forEach(share -> rests.add(new NumberedPath(rest, links, true, corner, share)));
        } else {
          rests.add(new NumberedPath(rest, links, false));
        }
      }
    }
    if (rests.isEmpty() || starts.contains(corner)) {
      rests.add(new NumberedPath(numbers.subList(index, size()), links, query.isSmooth()));
    }
    return rests;
  }

  /** The segments that hold a place, at their start or further along. */
  IntStream segmentsWith(int place) {
    return IntStream.range(0, size())
        .filter(i -> place != NOWHERE && (number(i) == place || isWithin(i, place)));
  }

  /** Whether a place lies along a segment: a point on its edge, or a cell that its line touches. */
  private boolean isWithin(int segment, int place) {
    if (segment + 1 == size() || place == NOWHERE || place == number(segment + 1)) {
      return false;
    }
    if (layout.isOnEdge(place)) {
      return isExactlyOn(segment, place);
    }
    return query.isSmooth() && sharesBehind(segment, place).findAny().isPresent();
  }

  /**
   * How far along a smooth line an agent in a cell may be. It is on the line if that touches its
   * cell, or if its position lies on the line. With no frame, such a position may be rounded down
   * to a cell that the line misses.
   */
  private DoubleStream sharesBehind(int segment, int cell) {
    if (!(length(segment) > 0) || number(segment) == NOWHERE || number(segment + 1) == NOWHERE) {
      return DoubleStream.of();
    }
    Place from = places.get(segment);
    Place to = places.get(segment + 1);
    var shares = DoubleStream.builder();
    var line = new StraightLine(query.network(), number(segment), number(segment + 1));
    if (line.touches(cell)) {
      shares.add(line.shareWithin(cell, Points.share(from, to, layout.place(cell))));
    }
    if (cell == query.here()) {
      Place position = query.agent().getAt();
      double gap = Points.distance(position, Points.nearest(from, to, position));
      if (gap <= ON_LINE_CELLS * layout.gridOf(cell).resolution) {
        shares.add(Points.share(from, to, position));
      }
    }
    return shares.build().distinct();
  }

  boolean isExactlyOn(int segment, int place) {
    Place point = layout.place(place);
    return number(segment) == place
        || (segment + 1 < size()
            && length(segment) > 0
            && Points.distance(
                    point, Points.nearest(places.get(segment), places.get(segment + 1), point))
                < 1e-7);
  }

  /** Whether an agent with this heading may be on a segment. It matters only on a graph. */
  boolean agrees(int segment, double heading) {
    return layout.isGrid()
        || segment + 1 == size()
        || Points.agree(Points.heading(places.get(segment), places.get(segment + 1)), heading);
  }

  /** Whether no link or change of floor lies between two segments. */
  boolean isUnbroken(int one, int other) {
    return IntStream.range(Math.min(one, other), Math.max(one, other))
        .allMatch(segment -> length(segment) >= 0);
  }

  /** How an agent that followed the path from its start came to a place on one of its segments. */
  Bearing bearingAt(Bearing atStart, int index, int place) {
    Bearing bearing = atStart;
    for (int segment = 0; segment < index; segment++) {
      bearing = after(bearing, segment, number(segment + 1));
    }
    return place == number(index) || !isWithin(index, place)
        ? bearing
        : after(bearing, index, layout.isGrid() ? number(index + 1) : place);
  }

  private Bearing after(Bearing bearing, int segment, int to) {
    return places.get(segment + 1).getLink() != null || number(segment) == NOWHERE || to == NOWHERE
        ? Bearing.UNKNOWN
        : bearing.after(layout, number(segment), to);
  }

  /** The way that the path leads on from a segment; NaN at its end and before a link. */
  double headingAhead(int segment) {
    return segment + 1 == size() || places.get(segment + 1).getLink() != null
        ? Double.NaN
        : Points.heading(places.get(segment), places.get(segment + 1));
  }

  /** The first index, from one on, at which the path is at any of some places; else its size. */
  int indexOf(Set<Integer> wanted, int from) {
    return IntStream.range(from, size())
        .filter(i -> wanted.contains(number(i)))
        .findFirst()
        .orElse(size());
  }
}
