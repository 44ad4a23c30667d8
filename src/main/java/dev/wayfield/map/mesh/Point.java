package dev.wayfield.map.mesh;

import dev.wayfield.events.internal.Words;
import dev.wayfield.map.Spot;
import org.locationtech.jts.geom.Coordinate;

/** A point on the ground plane, or the step from one point to another. */
public record Point(double x, double y) {
  public static Point of(Spot spot) {
    return new Point(spot.x(), spot.y());
  }

  static Point of(Coordinate coordinate) {
    return new Point(coordinate.x + 0.0, coordinate.y + 0.0);
  }

  public Spot in(int polygon) {
    return new Spot(polygon, x, y);
  }

  public Point minus(Point other) {
    return new Point(x - other.x, y - other.y);
  }

  /** Positive if {@code other} points to the left of this step, negative if to its right. */
  public double cross(Point other) {
    return x * other.y - y * other.x;
  }

  public double dot(Point other) {
    return x * other.x + y * other.y;
  }

  public double length() {
    return Math.sqrt(x * x + y * y);
  }

  public double distanceTo(Point other) {
    double dx = x - other.x;
    double dy = y - other.y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The point that fraction of the way to {@code end}, which is exact at 0 and at 1. */
  public Point towards(Point end, double fraction) {
    return fraction == 1 ? end : new Point(x + (end.x - x) * fraction, y + (end.y - y) * fraction);
  }

  /** How far along a segment, from 0 to 1, it comes nearest to this point. */
  public double fractionAlong(Point start, Point end) {
    Point step = end.minus(start);
    double squaredLength = step.dot(step);
    return squaredLength == 0
        ? 0
        : Math.max(0, Math.min(1, minus(start).dot(step) / squaredLength));
  }

  public Point nearestOn(Point start, Point end) {
    return start.towards(end, fractionAlong(start, end));
  }

  public double distanceTo(Point start, Point end) {
    return distanceTo(nearestOn(start, end));
  }

  /** The distance from the line through two different points: positive on its left. */
  public double offsetFrom(Point start, Point end) {
    Point step = end.minus(start);
    return step.cross(minus(start)) / step.length();
  }

  /** As a user would write it, for messages. */
  @Override
  public String toString() {
    return "(" + Words.plain(x) + ", " + Words.plain(y) + ")";
  }
}
