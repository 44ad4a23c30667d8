package dev.wayfield.formats.mesh;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Triangle;
import org.locationtech.jts.triangulate.polygon.ConstrainedDelaunayTriangulator;

/** The heights inside a polygon, between those of its corners. */
final class Surface {
  private final List<Geometry> triangles;

  Surface(Geometry polygon) {
    Geometry all = ConstrainedDelaunayTriangulator.triangulate(polygon);
    triangles =
        IntStream.range(0, all.getNumGeometries())
            .mapToObj(all::getGeometryN)
            .filter(triangle -> triangle.getArea() > 0)
            .toList();
  }

  /** A corner with no height is on the ground. */
  static double heightOf(Coordinate corner) {
    return Double.isNaN(corner.z) ? 0 : corner.z;
  }

  double heightAt(double x, double y) {
    var at = new Coordinate(x, y);
    Geometry point = triangles.get(0).getFactory().createPoint(at);
    Coordinate[] corners =
        Arrays.stream(
                Collections.min(triangles, Comparator.comparingDouble(point::distance))
                    .getCoordinates())
            .map(corner -> new Coordinate(corner.x, corner.y, heightOf(corner)))
            .toArray(Coordinate[]::new);
    return Triangle.interpolateZ(at, corners[0], corners[1], corners[2]);
  }
}
