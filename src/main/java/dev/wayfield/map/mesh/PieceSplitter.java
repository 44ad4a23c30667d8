package dev.wayfield.map.mesh;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits convex pieces along one segment. A corner within the mesh's tolerance of the line counts
 * as on it, so that no cut leaves a hairline piece, or a hairline gap beside a wall.
 */
final class PieceSplitter {
  /**
   * Where the line meets the boundary of a piece: at a corner, or on the side that starts there.
   */
  private record Crossing(int index, Point2 point) {}

  private final Point2 from;
  private final Point2 to;
  private final Point2 direction;
  private final double length;
  private final double tolerance;
  private final double epsilon;

  /** The two points must differ. */
  PieceSplitter(Point2 from, Point2 to, NavMesh mesh) {
    this.from = from;
    this.to = to;
    length = from.distanceTo(to);
    direction = to.minus(from).times(1 / length);
    tolerance = mesh.tolerance();
    epsilon = mesh.epsilon();
  }

  /** The two halves of a piece, or none if the segment does not pass through it. */
  List<Piece> split(Piece piece) {
    int leftmost = 0;
    int rightmost = 0;
    for (int i = 1; i < piece.corners.size(); i++) {
      leftmost = offset(piece.corner(i)) > offset(piece.corner(leftmost)) ? i : leftmost;
      rightmost = offset(piece.corner(i)) < offset(piece.corner(rightmost)) ? i : rightmost;
    }
    if (offset(piece.corner(leftmost)) <= tolerance
        || offset(piece.corner(rightmost)) >= -tolerance) {
      return List.of();
    }
    Crossing entry = crossingAfter(piece, leftmost, 1);
    Crossing exit = crossingAfter(piece, rightmost, -1);
    if (Math.min(along(exit.point), length) - Math.max(along(entry.point), 0) <= epsilon) {
      return List.of();
    }
    var seam = new Seam(entry.point, exit.point);
    List<Piece> halves = List.of(half(piece, exit, entry, seam), half(piece, entry, exit, seam));
    if (halves.stream().anyMatch(half -> new PolygonRing(half.corners).isFlat(2 * epsilon))) {
      return List.of();
    }
    piece.seam(entry.index).add(entry.point);
    piece.seam(exit.index).add(exit.point);
    return halves;
  }

  /** Walks anticlockwise from a corner on the line's left (1) or right (-1) up to the line. */
  private Crossing crossingAfter(Piece piece, int first, int side) {
    int index = first;
    while (side * offset(piece.corner(index + 1)) > tolerance) {
      index++;
    }
    Point2 start = piece.corner(index);
    Point2 end = piece.corner(index + 1);
    if (side * offset(end) >= -tolerance) {
      return new Crossing((index + 1) % piece.corners.size(), end);
    }
    // The piece across the seam may have a corner there already.
    Point2 point =
        piece.seam(index).between(start, end).stream()
            .filter(corner -> Math.abs(offset(corner)) <= tolerance)
            .findFirst()
            .orElseGet(() -> intersection(start, end));
    return new Crossing(index % piece.corners.size(), point);
  }

  /** Gives the coordinates that were drawn where it can, since they become corners of routes. */
  private Point2 intersection(Point2 start, Point2 end) {
    Point2 point = start.towards(end, offset(start) / (offset(start) - offset(end)));
    if (point.distanceTo(from) <= epsilon) {
      return from;
    }
    if (point.distanceTo(to) <= epsilon) {
      return to;
    }
    return new Point2(
        from.x() == to.x() ? from.x() : point.x(), from.y() == to.y() ? from.y() : point.y());
  }

  /** The part of a piece that lies anticlockwise from one crossing to the other. */
  private static Piece half(Piece piece, Crossing first, Crossing last, Seam seam) {
    List<Point2> corners = new ArrayList<>(List.of(first.point));
    List<Seam> seams = new ArrayList<>(List.of(piece.seam(first.index)));
    int end = last.index > first.index ? last.index : last.index + piece.corners.size();
    for (int i = first.index + 1; i <= end; i++) {
      if (!piece.corner(i).equals(last.point)) {
        corners.add(piece.corner(i));
        seams.add(piece.seam(i));
      }
    }
    corners.add(last.point);
    seams.add(seam);
    return new Piece(corners, seams, piece.ground);
  }

  /** Positive on the line's left. */
  private double offset(Point2 point) {
    return direction.cross(point.minus(from));
  }

  private double along(Point2 point) {
    return direction.dot(point.minus(from));
  }
}
