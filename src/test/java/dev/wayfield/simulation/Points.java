package dev.wayfield.simulation;

import dev.wayfield.events.Box;
import dev.wayfield.events.Place;
import java.util.List;
import java.util.Objects;

/** Plane geometry on places. */
final class Points {
  private Points() {}

  /** NaN if either has no coordinates, or they are on different floors. */
  static double distance(Place from, Place to) {
    return Objects.equals(from.getFloor(), to.getFloor()) ? planDistance(from, to) : Double.NaN;
  }

  /** The distance as seen from above, whatever the floors. */
  static double planDistance(Place from, Place to) {
    return from.getX() == null || to.getX() == null
        ? Double.NaN
        : Math.hypot(to.getX() - from.getX(), to.getY() - from.getY());
  }

  /** A point on the floor of another place. */
  static Place beside(Place other, double x, double y) {
    Place place = EventBuilders.at(x, y);
    place.setFloor(other.getFloor());
    return place;
  }

  static Place between(Place from, Place to, double share) {
    return beside(
        from,
        from.getX() + share * (to.getX() - from.getX()),
        from.getY() + share * (to.getY() - from.getY()));
  }

  /** How far along a segment its nearest point to a place is, from 0 to 1. */
  static double share(Place from, Place to, Place place) {
    double dx = to.getX() - from.getX();
    double dy = to.getY() - from.getY();
    double along = (place.getX() - from.getX()) * dx + (place.getY() - from.getY()) * dy;
    return dx == 0 && dy == 0 ? 0 : Math.max(0, Math.min(1, along / (dx * dx + dy * dy)));
  }

  static Place nearest(Place from, Place to, Place place) {
    return between(from, to, share(from, to, place));
  }

  /** In degrees from +x toward +y, or NaN if there is no direction from one place to the other. */
  static double heading(Place from, Place to) {
    return planDistance(from, to) > 0
        ? Math.toDegrees(Math.atan2(to.getY() - from.getY(), to.getX() - from.getX()))
        : Double.NaN;
  }

  /** The angle between two headings, from 0 to 180. It is 0 if either is unknown. */
  static double angle(double one, double other) {
    double angle = Math.abs(Math.IEEEremainder(one - other, 360));
    return Double.isNaN(angle) ? 0 : angle;
  }

  /** Whether two headings are no more than 90 degrees apart. */
  static boolean agree(double one, double other) {
    return angle(one, other) <= 90 + 1e-9;
  }

  /** A place's own heading, or NaN. */
  static double heading(Place place) {
    return place.getHeading() == null ? Double.NaN : place.getHeading();
  }

  /** The place, on this floor if it names none. */
  static Place onFloor(Place place, String floor) {
    return place.getFloor() != null || floor == null
        ? place
        : Place.newBuilder(place).setFloor(floor).build();
  }

  static Place toward(Place from, double heading, double distance) {
    return beside(
        from,
        from.getX() + distance * Math.cos(Math.toRadians(heading)),
        from.getY() + distance * Math.sin(Math.toRadians(heading)));
  }

  static List<Place> corners(Box box) {
    return List.of(
        EventBuilders.at(box.getX0(), box.getY0()),
        EventBuilders.at(box.getX1(), box.getY0()),
        EventBuilders.at(box.getX1(), box.getY1()),
        EventBuilders.at(box.getX0(), box.getY1()));
  }
}
