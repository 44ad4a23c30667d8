package dev.wayfield.map.mesh;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The straight lines that leave a wall or a corner, between a right and a left one. Following them
 * from polygon to polygon finds the ground near that obstacle, and never a floor above or below.
 *
 * @param origin the corner that all lines start from; null if they leave a wall, side by side
 */
record Beam(@Nullable Point2 origin, Ray right, Ray left) {
  record Ray(Point2 point, Point2 direction) {
    /** Positive on its left. */
    double offset(Point2 other) {
      return direction.cross(other.minus(point)) / direction.length();
    }

    /** The ends of the part of a segment that is on its left (1) or right (-1), if there is one. */
    List<Point2> keep(int side, List<Point2> ends) {
      double first = side * offset(ends.get(0));
      double last = side * offset(ends.get(1));
      if (first <= 0 && last <= 0) {
        return List.of();
      }
      if (first >= 0 && last >= 0) {
        return ends;
      }
      Point2 crossing = ends.get(0).towards(ends.get(1), first / (first - last));
      return first > 0 ? List.of(ends.get(0), crossing) : List.of(crossing, ends.get(1));
    }
  }

  /** The lines that leave a wall at right angles, to its left. */
  static Beam ofWall(Point2 start, Point2 end, Point2 normal) {
    return new Beam(null, new Ray(end, normal), new Ray(start, normal));
  }

  /** The lines from a corner between two directions, which are at most half a turn apart. */
  static Beam ofCorner(Point2 corner, Point2 right, Point2 left) {
    return new Beam(corner, new Ray(corner, right), new Ray(corner, left));
  }

  /** The part that leaves a polygon through a side; null if that is no wider than epsilon. */
  @Nullable Beam through(Point2 start, Point2 end, double epsilon) {
    List<Point2> part = right.keep(1, List.of(start, end));
    part = part.isEmpty() ? part : left.keep(-1, part);
    if (part.isEmpty()) {
      return null;
    }
    var narrowed = new Beam(origin, rayTo(part.get(0)), rayTo(part.get(1)));
    boolean leaves =
        narrowed.right.offset(part.get(1)) > epsilon
            && narrowed.left.offset(part.get(0)) < -epsilon;
    return leaves ? narrowed : null;
  }

  private Ray rayTo(Point2 point) {
    return origin == null ? new Ray(point, right.direction) : new Ray(origin, point.minus(origin));
  }
}
