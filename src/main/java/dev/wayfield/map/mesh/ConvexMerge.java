package dev.wayfield.map.mesh;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.triangulate.tri.Tri;

/**
 * Merges triangles into convex polygons by Hertel and Mehlhorn's rule: a diagonal is removed if
 * both of its ends stay convex. The longest are tried first, which favours compact polygons.
 */
final class ConvexMerge {
  private ConvexMerge() {}

  /** A side of an anticlockwise polygon, linked to the sides before and after it. */
  private static final class Side {
    final Coordinate start;
    Side previous = this;
    Side next = this;
    boolean removed;

    Side(Coordinate start) {
      this.start = start;
    }

    void linkTo(Side following) {
      next = following;
      following.previous = this;
    }
  }

  private record Diagonal(Side side, Side twin) {
    double length() {
      return side.start.distance(twin.start);
    }
  }

  static List<List<Point2>> merge(List<Tri> triangles) {
    List<Side> sides = sidesOf(triangles);
    for (Diagonal diagonal : longestFirst(sides)) {
      Side side = diagonal.side();
      Side twin = diagonal.twin();
      if (staysConvex(side.previous, twin.next) && staysConvex(twin.previous, side.next)) {
        side.previous.linkTo(twin.next);
        twin.previous.linkTo(side.next);
        side.removed = true;
        twin.removed = true;
      }
    }
    List<List<Point2>> polygons = new ArrayList<>();
    for (Side first : sides) {
      List<Point2> corners = new ArrayList<>();
      for (Side side = first; !side.removed; side = side.next) {
        side.removed = true;
        corners.add(Point2.of(side.start));
      }
      if (!corners.isEmpty()) {
        polygons.add(corners);
      }
    }
    return polygons;
  }

  private static List<Side> sidesOf(List<Tri> triangles) {
    List<Side> sides = new ArrayList<>();
    for (Tri triangle : triangles) {
      Side a = new Side(triangle.getCoordinate(0));
      Side b = new Side(triangle.getCoordinate(1));
      Side c = new Side(triangle.getCoordinate(2));
      int orientation = Orientation.index(a.start, b.start, c.start);
      if (orientation != Orientation.COLLINEAR) {
        List<Side> ring =
            orientation == Orientation.COUNTERCLOCKWISE ? List.of(a, b, c) : List.of(c, b, a);
        for (int i = 0; i < 3; i++) {
          ring.get(i).linkTo(ring.get((i + 1) % 3));
        }
        sides.addAll(ring);
      }
    }
    return sides;
  }

  private static List<Diagonal> longestFirst(List<Side> sides) {
    Map<List<Coordinate>, Side> byEnds = new HashMap<>();
    List<Diagonal> diagonals = new ArrayList<>();
    for (Side side : sides) {
      Side twin = byEnds.remove(List.of(side.next.start, side.start));
      if (twin == null) {
        byEnds.put(List.of(side.start, side.next.start), side);
      } else {
        diagonals.add(new Diagonal(side, twin));
      }
    }
    diagonals.sort(Comparator.comparingDouble(Diagonal::length).reversed());
    return diagonals;
  }

  /** Two convex corners can also add up to a full turn, which is collinear but doubles back. */
  private static boolean staysConvex(Side incoming, Side outgoing) {
    Coordinate before = incoming.start;
    Coordinate corner = outgoing.start;
    Coordinate after = outgoing.next.start;
    int orientation = Orientation.index(before, corner, after);
    double onward =
        (corner.x - before.x) * (after.x - corner.x) + (corner.y - before.y) * (after.y - corner.y);
    return orientation == Orientation.COUNTERCLOCKWISE
        || (orientation == Orientation.COLLINEAR && onward > 0);
  }
}
