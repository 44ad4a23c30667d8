package dev.wayfield.map.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The corners of one polygon in order, with the measures that are needed to validate it. */
final class PolygonRing {
  private final List<Point2> corners;

  PolygonRing(List<Point2> corners) {
    this.corners = corners;
  }

  static PolygonRing of(int[] indexes, List<Vertex> vertices) {
    return new PolygonRing(Arrays.stream(indexes).mapToObj(i -> vertices.get(i).point()).toList());
  }

  /** Positive if the corners run anticlockwise. */
  double signedArea() {
    double twice = 0;
    for (int i = 1; i + 1 < corners.size(); i++) {
      twice += fromFirst(i).cross(fromFirst(i + 1));
    }
    return twice / 2;
  }

  /** Whether it is no wider than {@code epsilon}, and so a line or a point. */
  boolean isFlat(double epsilon) {
    return Math.abs(signedArea()) <= epsilon * perimeter() / 2;
  }

  /** The centre of gravity of a ring that is not flat. */
  Point2 centre() {
    double x = 0;
    double y = 0;
    for (int i = 1; i + 1 < corners.size(); i++) {
      Point2 a = fromFirst(i);
      Point2 b = fromFirst(i + 1);
      x += (a.x() + b.x()) * a.cross(b);
      y += (a.y() + b.y()) * a.cross(b);
    }
    double weight = 6 * signedArea();
    return new Point2(corners.get(0).x() + x / weight, corners.get(0).y() + y / weight);
  }

  /** The part of it that is inside a convex, anticlockwise ring, by Sutherland and Hodgman. */
  PolygonRing clippedTo(List<Point2> convex) {
    PolygonRing ring = this;
    for (int i = 0; i < convex.size(); i++) {
      ring = ring.leftOf(convex.get(i), convex.get((i + 1) % convex.size()));
    }
    return ring;
  }

  private PolygonRing leftOf(Point2 start, Point2 end) {
    List<Point2> kept = new ArrayList<>();
    for (int i = 0; i < corners.size(); i++) {
      double offset = at(i).offsetFrom(start, end);
      double next = at(i + 1).offsetFrom(start, end);
      if (offset >= 0) {
        kept.add(at(i));
      }
      if ((offset >= 0) != (next >= 0)) {
        kept.add(at(i).towards(at(i + 1), offset / (offset - next)));
      }
    }
    return new PolygonRing(kept);
  }

  /** A corner that lies more than {@code tolerance} inside the convex hull, if there is one. */
  @Nullable Point2 concaveCorner(double tolerance) {
    // Graham's scan from the lowest corner: each corner that it skips must lie on the hull's edge.
    int lowest = 0;
    for (int i = 1; i < corners.size(); i++) {
      Point2 step = at(i).minus(at(lowest));
      if (step.y() < 0 || (step.y() == 0 && step.x() < 0)) {
        lowest = i;
      }
    }
    double winding = Math.signum(signedArea());
    int[] hull = new int[corners.size() + 1];
    int size = 0;
    for (int i = lowest; i <= lowest + corners.size(); i++) {
      while (size > 1 && winding * bend(hull[size - 2], hull[size - 1], i) <= 0) {
        size--;
      }
      hull[size++] = i;
    }
    for (int chord = 1; chord < size; chord++) {
      for (int i = hull[chord - 1] + 1; i < hull[chord]; i++) {
        if (at(i).distanceTo(at(hull[chord - 1]), at(hull[chord])) > tolerance) {
          return at(i);
        }
      }
    }
    return null;
  }

  /** Whether it goes round its centre more than once, as a five-pointed star does. */
  boolean windsTwice() {
    Point2 centre = centre();
    int rises = 0;
    for (int i = 0; i < corners.size(); i++) {
      if (at(i).y() <= centre.y() && at(i + 1).y() > centre.y()) {
        rises++;
      }
    }
    return rises > 1;
  }

  private double perimeter() {
    double length = 0;
    for (int i = 0; i < corners.size(); i++) {
      length += at(i).distanceTo(at(i + 1));
    }
    return length;
  }

  private double bend(int before, int corner, int after) {
    return at(corner).minus(at(before)).cross(at(after).minus(at(corner)));
  }

  private Point2 fromFirst(int index) {
    return corners.get(index).minus(corners.get(0));
  }

  private Point2 at(int index) {
    return corners.get(index % corners.size());
  }
}
