package dev.wayfield.map.mesh;

import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.math.Vector3D;

/**
 * Chooses the floor of an area whose corners have heights. Where polygons lie above each other in
 * the area, the one nearest to it in height wins. A floor that loses there is also left alone where
 * it reaches out from under the winner, since areas are often drawn past the rim of their floor.
 */
final class FloorPicker {
  private final NavMesh mesh;
  private final MeshIndex index;
  private final Int2ObjectSortedMap<List<List<Point2>>> ground;
  private final ToDoubleFunction<Point2> areaHeight;

  /** How near in height each polygon comes to the area. */
  private final Int2DoubleMap gaps = new Int2DoubleOpenHashMap();

  private final IntSet dropped = new IntOpenHashSet();

  private FloorPicker(
      NavMesh mesh,
      MeshIndex index,
      Int2ObjectSortedMap<List<List<Point2>>> ground,
      ToDoubleFunction<Point2> areaHeight) {
    this.mesh = mesh;
    this.index = index;
    this.ground = ground;
    this.areaHeight = areaHeight;
    ground.keySet().forEach((int polygon) -> gaps.put(polygon, gap(polygon)));
  }

  /**
   * Removes the other floors from the ground under a ring, unless none of its corners has a height.
   *
   * @param ground the convex pieces under the ring, by their polygons
   */
  static void keepOneFloor(
      NavMesh mesh,
      MeshIndex index,
      Coordinate[] ring,
      Int2ObjectSortedMap<List<List<Point2>>> ground) {
    List<Coordinate> corners =
        Arrays.stream(ring)
            .skip(1)
            .filter(corner -> Math.abs(corner.getZ()) <= Shapes.MAX_COORDINATE)
            .toList();
    if (!corners.isEmpty()) {
      var picker = new FloorPicker(mesh, index, ground, plane(corners));
      ground.keySet().forEach((int polygon) -> picker.dropIfBeaten(polygon));
      picker.dropped.forEach((int polygon) -> ground.remove(polygon));
    }
  }

  /** The plane that fits some corners, by Newell's method. It is level if they enclose nothing. */
  private static ToDoubleFunction<Point2> plane(List<Coordinate> corners) {
    var mean = new Vector3D(0, 0, 0);
    for (Coordinate corner : corners) {
      mean = mean.add(new Vector3D(corner).divide(corners.size()));
    }
    var normal = new Vector3D(0, 0, 0);
    for (int i = 0; i < corners.size(); i++) {
      Vector3D a = new Vector3D(corners.get(i)).subtract(mean);
      Vector3D b = new Vector3D(corners.get((i + 1) % corners.size())).subtract(mean);
      normal =
          normal.add(
              new Vector3D(
                  a.getY() * b.getZ() - a.getZ() * b.getY(),
                  a.getZ() * b.getX() - a.getX() * b.getZ(),
                  a.getX() * b.getY() - a.getY() * b.getX()));
    }
    var centre = new Vertex(new Point2(mean.getX(), mean.getY()), mean.getZ());
    Point2 slope =
        corners.size() < 3 || normal.getZ() == 0
            ? new Point2(0, 0)
            : new Point2(normal.getX(), normal.getY()).times(-1 / normal.getZ());
    return point -> centre.height() + slope.dot(point.minus(centre.point()));
  }

  private double gap(int polygon) {
    DoubleSummaryStatistics rises =
        ground.get(polygon).stream()
            .flatMap(List::stream)
            .mapToDouble(corner -> rise(polygon, corner))
            .summaryStatistics();
    return Math.max(0, Math.max(rises.getMin(), -rises.getMax()));
  }

  /** How far a polygon is above the area at a point. */
  private double rise(int polygon, Point2 point) {
    return mesh.heightAt(polygon, point) - areaHeight.applyAsDouble(point);
  }

  private void dropIfBeaten(int polygon) {
    if (dropped.contains(polygon) || mesh.isSameFloor(gaps.get(polygon), 0)) {
      return;
    }
    for (int other : index.overlapping(index.box(polygon))) {
      if (gaps.containsKey(other) && beats(other, polygon)) {
        dropFloor(polygon, (gaps.get(polygon) + gaps.get(other)) / 2);
        return;
      }
    }
  }

  /** A ramp that passes the area's height does not beat the ground under its upper part. */
  private boolean beats(int winner, int loser) {
    if (gaps.get(winner) >= gaps.get(loser)
        || mesh.isSameFloor(gaps.get(winner), gaps.get(loser))) {
      return false;
    }
    for (List<Point2> piece : ground.get(loser)) {
      var shared = new PolygonRing(piece).clippedTo(mesh.corners(winner));
      if (!shared.isFlat(mesh.tolerance())) {
        Point2 point = shared.centre();
        if (Math.abs(rise(winner, point)) < Math.abs(rise(loser, point))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Drops a polygon, and all that is joined to it in the area and more than a gap away. */
  private void dropFloor(int first, double gap) {
    var waiting = IntArrayList.of(first);
    dropped.add(first);
    while (!waiting.isEmpty()) {
      int polygon = waiting.popInt();
      for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
        int neighbour = mesh.neighbour(side);
        if (gaps.containsKey(neighbour) && gaps.get(neighbour) > gap && dropped.add(neighbour)) {
          waiting.add(neighbour);
        }
      }
    }
  }
}
