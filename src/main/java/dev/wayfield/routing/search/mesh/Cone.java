package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.Point2;
import org.jspecify.annotations.Nullable;

/**
 * The directions from a root that lie between two rays. A null ray is no bound.
 *
 * <p>The paper keeps an interval's two end points, which drift as they are projected from side to
 * side. These rays always aim at vertices of the mesh, so rounding does not add up.
 */
record Cone(@Nullable Point2 right, @Nullable Point2 left) {
  static final Cone ALL = new Cone(null, null);

  /** Below this sine, rounding could decide which way a side faces. */
  private static final double EDGE_ON = 1e-14;

  /** Whether a point, given from the root, is in the cone or within {@code slack} of it. */
  boolean reaches(Point2 point, double slack) {
    return (right == null || right.cross(point) >= -slack * size(right))
        && (left == null || left.cross(point) <= slack * size(left));
  }

  /** The part that passes through a side, given from the root; null if that has no width. */
  @Nullable Cone through(Point2 start, Point2 end) {
    if (start.cross(end) <= EDGE_ON * size(start) * size(end)
        || (right != null && right.cross(end) <= 0)
        || (left != null && left.cross(start) >= 0)) {
      return null;
    }
    return new Cone(
        right == null || right.cross(start) >= 0 ? start : right,
        left == null || left.cross(end) <= 0 ? end : left);
  }

  /**
   * The paper's heuristic: the shortest way from the root to the goal that touches the part of a
   * side in this cone, if nothing else is in the way. All three points are given from the root.
   */
  double shortestVia(Point2 start, Point2 end, Point2 goal) {
    Point2 side = end.minus(start);
    double mirror = 2 * Math.max(0, side.cross(goal.minus(start))) / side.dot(side);
    Point2 beyond = new Point2(goal.x() + mirror * side.y(), goal.y() - mirror * side.x());
    if (right != null && right.cross(beyond) < 0) {
      return via(hit(right, start, end), beyond);
    }
    if (left != null && left.cross(beyond) > 0) {
      return via(hit(left, start, end), beyond);
    }
    return beyond.length();
  }

  private static double via(Point2 corner, Point2 goal) {
    return corner.length() + corner.distanceTo(goal);
  }

  private static Point2 hit(Point2 ray, Point2 start, Point2 end) {
    double before = Math.abs(ray.cross(start));
    return before == 0 ? start : start.towards(end, before / (before + Math.abs(ray.cross(end))));
  }

  /**
   * The anticlockwise turn from one direction to another, from -1 to 3 quarter turns. It is exact
   * at a half turn, rises with the angle elsewhere, and needs no trigonometry.
   */
  static double quarterTurns(Point2 from, Point2 to) {
    double turns = bearing(to) - bearing(from);
    return turns - 4 * Math.floor((turns + 1) / 4);
  }

  private static double bearing(Point2 direction) {
    double across = direction.x() / size(direction);
    return direction.y() >= 0 ? 1 - across : 3 + across;
  }

  private static double size(Point2 step) {
    return Math.abs(step.x()) + Math.abs(step.y());
  }
}
