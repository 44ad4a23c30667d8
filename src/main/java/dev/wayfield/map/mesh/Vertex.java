package dev.wayfield.map.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.map.MapException;
import java.util.function.Supplier;

/** A corner of a mesh: where it is on the ground plane, and how high. */
record Vertex(Point2 point, double height) {
  private static final double MAX_COORDINATE = 1e12;

  /** Checks a place. Its name is only asked for if it is refused. */
  static Vertex of(Place place, Supplier<String> name) {
    Double x = place.getX();
    Double y = place.getY();
    Double z = place.getZ();
    if (x == null || y == null) {
      throw new MapException(name.get() + " needs both x and y");
    }
    double height = z == null ? 0 : z;
    if (!inRange(x) || !inRange(y) || !inRange(height)) {
      throw new MapException(
          name.get() + " has a coordinate that is not a number between -1e12 and 1e12");
    }
    // Adding zero turns -0.0 into 0.0, so that equal points are equal records.
    return new Vertex(new Point2(x + 0.0, y + 0.0), height + 0.0);
  }

  private static boolean inRange(double coordinate) {
    return Math.abs(coordinate) <= MAX_COORDINATE;
  }

  double distanceTo(Vertex other) {
    Point2 step = point.minus(other.point);
    double rise = height - other.height;
    return Math.sqrt(step.dot(step) + rise * rise);
  }

  Vertex towards(Vertex end, double fraction) {
    return new Vertex(
        point.towards(end.point, fraction), height + (end.height - height) * fraction);
  }
}
