package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

/** Finds the polygons at a point, near it, or under a shape. */
final class MeshIndex {
  private final NavMesh mesh;
  private final BoxIndex boxes;
  private final Envelope bounds = new Envelope();

  private record Candidate(int polygon, double distance, double height) {}

  MeshIndex(NavMesh mesh) {
    this.mesh = mesh;
    this.boxes = new BoxIndex(IntStream.range(0, mesh.polygonCount()), this::box);
    IntStream.range(0, mesh.polygonCount()).mapToObj(this::box).forEach(bounds::expandToInclude);
  }

  Envelope box(int polygon) {
    return BoxIndex.box(mesh.corners(polygon).toArray(Point[]::new));
  }

  /**
   * The polygons within the mesh's tolerance of a point, nearest first, on the floor whose height
   * there is nearest to the given one.
   */
  IntList polygonsAt(Point point, double height) {
    List<Candidate> candidates = new ArrayList<>();
    for (int polygon : around(point, mesh.tolerance())) {
      Point nearest = mesh.nearestIn(polygon, point);
      double distance = point.distanceTo(nearest);
      if (distance <= mesh.tolerance()) {
        candidates.add(new Candidate(polygon, distance, mesh.heightAt(polygon, nearest)));
      }
    }
    double floor =
        candidates.stream()
            .min(Comparator.comparingDouble(candidate -> Math.abs(candidate.height() - height)))
            .map(Candidate::height)
            .orElse(height);
    return IntArrayList.toList(
        candidates.stream()
            .filter(candidate -> mesh.isSameFloor(candidate.height(), floor))
            .sorted(Comparator.comparingDouble(Candidate::distance))
            .mapToInt(Candidate::polygon));
  }

  /** At least the polygons within a distance of a point. */
  IntList around(Point point, double distance) {
    Envelope box = BoxIndex.box(point);
    box.expandBy(distance);
    return boxes.overlapping(box);
  }

  /** Visits, perhaps more than once, each polygon whose inside a box overlaps. It may be flat. */
  void forEachOverlapping(Envelope box, IntConsumer visitor) {
    for (int polygon : boxes.overlapping(box)) {
      if (box.contains(mesh.centre(polygon).x(), mesh.centre(polygon).y())) {
        visitor.accept(polygon);
      }
    }
    // Clipping keeps the arithmetic precise for a box that is vastly larger than the mesh.
    Envelope clipped = box.intersection(bounds);
    if (clipped.isNull()) {
      return;
    }
    Point low = new Point(clipped.getMinX(), clipped.getMinY());
    Point high = new Point(clipped.getMaxX(), clipped.getMaxY());
    for (Point corner : List.of(new Point(low.x(), high.y()), new Point(high.x(), low.y()))) {
      forEachCut(low, corner, visitor);
      forEachCut(corner, high, visitor);
    }
  }

  /** A shape overlaps a polygon if it holds the centre, or else if its rim cuts the polygon. */
  void forEachOverlapping(Polygon shape, IntConsumer visitor) {
    IndexedPointInAreaLocator locator = new IndexedPointInAreaLocator(shape);
    for (int polygon : boxes.overlapping(shape.getEnvelopeInternal())) {
      Point centre = mesh.centre(polygon);
      if (locator.locate(new Coordinate(centre.x(), centre.y())) != Location.EXTERIOR) {
        visitor.accept(polygon);
      }
    }
    Coordinate[] rim = shape.getExteriorRing().getCoordinates();
    for (int i = 1; i < rim.length; i++) {
      forEachCut(Point.of(rim[i - 1]), Point.of(rim[i]), visitor);
    }
  }

  private void forEachCut(Point from, Point to, IntConsumer visitor) {
    for (int polygon : boxes.overlapping(BoxIndex.box(from, to))) {
      if (cuts(from, to, polygon)) {
        visitor.accept(polygon);
      }
    }
  }

  /**
   * Whether a segment goes deeper into a polygon than the tolerance, so that a shape drawn along a
   * shared side does not take the neighbour by rounding.
   */
  private boolean cuts(Point from, Point to, int polygon) {
    double enters = 0;
    double leaves = 1;
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      double fromDepth = from.offsetFrom(mesh.start(side), mesh.end(side)) - mesh.tolerance();
      double toDepth = to.offsetFrom(mesh.start(side), mesh.end(side)) - mesh.tolerance();
      if (fromDepth <= 0 && toDepth <= 0) {
        return false;
      }
      if (fromDepth < 0) {
        enters = Math.max(enters, fromDepth / (fromDepth - toDepth));
      } else if (toDepth < 0) {
        leaves = Math.min(leaves, fromDepth / (fromDepth - toDepth));
      }
    }
    return enters < leaves;
  }
}
