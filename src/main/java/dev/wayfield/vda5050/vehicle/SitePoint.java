package dev.wayfield.vda5050.vehicle;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/** A node of a map, or a point between nodes, in metres. */
record SitePoint(@Nullable String node, double x, double y, @Nullable String floor) {
  /** Null if the place has no coordinates. */
  static @Nullable SitePoint of(@Nullable Place place) {
    return place == null || place.getX() == null || place.getY() == null
        ? null
        : new SitePoint(place.getNode(), place.getX(), place.getY(), place.getFloor());
  }

  Place toPlace() {
    Place place = node == null ? Places.at(x, y) : Places.node(node);
    place.setFloor(node == null ? floor : null);
    return place;
  }

  /** Infinite between floors. */
  double distance(SitePoint other) {
    return sharesFloor(other)
        ? coordinate().distance(other.coordinate())
        : Double.POSITIVE_INFINITY;
  }

  /** The distance to the straight line between two points. A ramp is on the floors of both ends. */
  double offset(SitePoint from, SitePoint to) {
    return sharesFloor(from) || sharesFloor(to)
        ? lineOf(from, to).distance(coordinate())
        : Double.POSITIVE_INFINITY;
  }

  /** The nearest point of that line. */
  SitePoint projectedOn(SitePoint from, SitePoint to) {
    Coordinate nearest = lineOf(from, to).closestPoint(coordinate());
    return new SitePoint(null, nearest.x, nearest.y, floor);
  }

  boolean sharesFloor(SitePoint other) {
    return floor == null || other.floor == null || floor.equals(other.floor);
  }

  private static LineSegment lineOf(SitePoint from, SitePoint to) {
    return new LineSegment(from.coordinate(), to.coordinate());
  }

  private Coordinate coordinate() {
    return new Coordinate(x, y);
  }
}
