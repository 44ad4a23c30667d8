package dev.wayfield.map.mesh;

import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A straight line along which pieces meet, with the corners that lie on it. */
final class Seam {
  private final Point2 origin;
  private final Point2 direction;
  private final NavigableMap<Double, Point2> corners = new TreeMap<>();

  Seam(Point2 start, Point2 end) {
    origin = start;
    direction = end.minus(start);
  }

  /** A number that rises from the seam's start to its end. */
  double position(Point2 point) {
    return point.minus(origin).dot(direction);
  }

  void add(Point2 corner) {
    corners.put(position(corner), corner);
  }

  void clear() {
    corners.clear();
  }

  /** The corners strictly between two points of the seam, in order from the first. */
  Collection<Point2> between(Point2 from, Point2 to) {
    double first = position(from);
    double last = position(to);
    return first <= last
        ? corners.subMap(first, false, last, false).values()
        : corners.subMap(last, false, first, false).descendingMap().values();
  }
}
