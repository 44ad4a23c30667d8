package dev.wayfield.map.mesh;

import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** A convex part of a polygon. Once it is split, it is an inner node of a tree of pieces. */
final class Piece {
  /** Anticlockwise. */
  final List<Point2> corners;

  /** The seam on which the side from each corner to the next lies. */
  final List<Seam> seams;

  final Envelope bounds;
  final Point2 centre;
  Ground ground;

  /** Its two halves, or none. */
  List<Piece> halves = List.of();

  Piece(List<Point2> corners, List<Seam> seams, Ground ground) {
    this.corners = corners;
    this.seams = seams;
    this.ground = ground;
    bounds = BoxIndex.box(corners);
    centre = new PolygonRing(corners).centre();
  }

  /** A corner, by an index that may go round more than once. */
  Point2 corner(int index) {
    return corners.get(index % corners.size());
  }

  Seam seam(int index) {
    return seams.get(index % seams.size());
  }

  boolean isLeaf() {
    return halves.isEmpty();
  }
}
