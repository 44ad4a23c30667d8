package dev.wayfield.map.mesh;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.Snap;
import org.locationtech.jts.geom.Coordinate;

/** A point on the ground plane, or the step from one point to another. */
public record Point2(double x, double y) {
  public static Point2 of(Snap snap) {
    return new Point2(snap.x(), snap.y());
  }

  static Point2 of(Coordinate coordinate) {
    return new Point2(coordinate.x + 0.0, coordinate.y + 0.0);
  }

  public Snap in(int polygon) {
    return new Snap(polygon, x, y);
  }

  Coordinate coordinate() {
    return new Coordinate(x, y);
  }

  public Point2 plus(Point2 step) {
    return new Point2(x + step.x, y + step.y);
  }

  public Point2 times(double factor) {
    return new Point2(x * factor, y * factor);
  }

  /** The unit vector at an angle in radians, anticlockwise from the x axis. */
  public static Point2 ofAngle(double angle) {
    return new Point2(StrictMath.cos(angle), StrictMath.sin(angle));
  }

  /** This step, turned anticlockwise by an angle in radians. */
  Point2 rotated(double angle) {
    double sine = StrictMath.sin(angle);
    double cosine = StrictMath.cos(angle);
    return new Point2(x * cosine - y * sine, x * sine + y * cosine);
  }

  public Point2 minus(Point2 other) {
    return new Point2(x - other.x, y - other.y);
  }

  /** Positive if {@code other} points to the left of this step, negative if to its right. */
  public double cross(Point2 other) {
    return x * other.y - y * other.x;
  }

  public double dot(Point2 other) {
    return x * other.x + y * other.y;
  }

  public double length() {
    return Math.sqrt(x * x + y * y);
  }

  public double distanceTo(Point2 other) {
    double dx = x - other.x;
    double dy = y - other.y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The point that fraction of the way to {@code end}, which is exact at 0 and at 1. */
  public Point2 towards(Point2 end, double fraction) {
    return fraction == 1 ? end : new Point2(x + (end.x - x) * fraction, y + (end.y - y) * fraction);
  }

  /** How far along a segment, from 0 to 1, it comes nearest to this point. */
  public double fractionAlong(Point2 start, Point2 end) {
    Point2 step = end.minus(start);
    double squaredLength = step.dot(step);
    return squaredLength == 0
        ? 0
        : Math.max(0, Math.min(1, minus(start).dot(step) / squaredLength));
  }

  public Point2 nearestOn(Point2 start, Point2 end) {
    return start.towards(end, fractionAlong(start, end));
  }

  public double distanceTo(Point2 start, Point2 end) {
    return distanceTo(nearestOn(start, end));
  }

  /** The distance from the line through two different points: positive on its left. */
  public double offsetFrom(Point2 start, Point2 end) {
    Point2 step = end.minus(start);
    return step.cross(minus(start)) / step.length();
  }

  /** As a user would write it, for messages. */
  @Override
  public String toString() {
    return "(" + Descriptions.plain(x) + ", " + Descriptions.plain(y) + ")";
  }
}
