package dev.wayfield.map.mesh;

import dev.wayfield.map.AreaSelector;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

/** Selects the polygons whose inside a shape overlaps. */
final class MeshAreaSelector extends AreaSelector {
  private final NavMesh mesh;
  private final MeshIndex index;

  MeshAreaSelector(MeshLayout layout, MeshIndex index) {
    super(layout.locations());
    this.mesh = layout.mesh();
    this.index = index;
  }

  /** The box may have no width or height. A polygon may be visited more than once. */
  @Override
  protected void selectBox(Envelope box, @Nullable String floor, IntConsumer visitor) {
    for (int polygon : index.overlapping(box)) {
      if (box.contains(mesh.centre(polygon).x(), mesh.centre(polygon).y())) {
        visitor.accept(polygon);
      }
    }
    // Clipping keeps the arithmetic precise for a box that is vastly larger than the mesh.
    Envelope clipped = index.clip(box);
    if (clipped.isNull()) {
      return;
    }
    Point2 low = new Point2(clipped.getMinX(), clipped.getMinY());
    Point2 high = new Point2(clipped.getMaxX(), clipped.getMaxY());
    for (Point2 corner : List.of(new Point2(low.x(), high.y()), new Point2(high.x(), low.y()))) {
      forEachCut(low, corner, visitor);
      forEachCut(corner, high, visitor);
    }
  }

  /**
   * A shape overlaps a polygon if it holds the centre, or else if its boundary cuts the polygon.
   */
  @Override
  protected void selectPolygon(Polygon shape, @Nullable String floor, IntConsumer visitor) {
    IndexedPointInAreaLocator locator = new IndexedPointInAreaLocator(shape);
    for (int polygon : index.overlapping(shape.getEnvelopeInternal())) {
      Point2 centre = mesh.centre(polygon);
      if (locator.locate(new Coordinate(centre.x(), centre.y())) != Location.EXTERIOR) {
        visitor.accept(polygon);
      }
    }
    Coordinate[] boundary = shape.getExteriorRing().getCoordinates();
    for (int i = 1; i < boundary.length; i++) {
      forEachCut(Point2.of(boundary[i - 1]), Point2.of(boundary[i]), visitor);
    }
  }

  private void forEachCut(Point2 from, Point2 to, IntConsumer visitor) {
    for (int polygon : index.overlapping(BoxIndex.box(from, to))) {
      if (cuts(from, to, polygon)) {
        visitor.accept(polygon);
      }
    }
  }

  /**
   * Whether a segment goes deeper into a polygon than the tolerance, so that a shape drawn along a
   * shared side does not select the neighbour by rounding.
   */
  private boolean cuts(Point2 from, Point2 to, int polygon) {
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
