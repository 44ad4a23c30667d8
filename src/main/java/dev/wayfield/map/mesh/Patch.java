package dev.wayfield.map.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.operation.overlayng.RingClipper;

/**
 * A ring that marks ground on one polygon of a mesh. It may be concave, and may reach beyond the
 * polygon, where it means nothing.
 *
 * @param corners in order, with the first not repeated
 */
public record Patch(List<Point2> corners) {
  /** With more corners than this, an index repays the time to build it. */
  private static final int MAX_UNINDEXED_CORNERS = 32;

  /** The part of a closed ring that is within a box. It has no corners if there is none. */
  static Patch clipped(Coordinate[] ring, Envelope box) {
    Coordinate[] clipped = new RingClipper(box).clip(ring);
    int count = clipped.length < 4 ? 0 : clipped.length - 1;
    return new Patch(Arrays.stream(clipped, 0, count).map(Point2::of).toList());
  }

  Envelope bounds() {
    return BoxIndex.box(corners);
  }

  /** A test for the points inside it, or on its border. */
  Predicate<Point2> inside() {
    Coordinate[] ring = new Coordinate[corners.size() + 1];
    Arrays.setAll(ring, i -> corners.get(i % corners.size()).coordinate());
    if (corners.size() <= MAX_UNINDEXED_CORNERS) {
      return point -> PointLocation.isInRing(point.coordinate(), ring);
    }
    var locator = new IndexedPointInAreaLocator(new GeometryFactory().createLinearRing(ring));
    return point -> locator.locate(point.coordinate()) != Location.EXTERIOR;
  }
}
