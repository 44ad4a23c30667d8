package dev.wayfield.formats.mesh;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.MapSource;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.MinimumDiameter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.triangulate.polygon.PolygonTriangulator;

/** Turns the faces of a model into a mesh: convex polygons, each with an area on the ground. */
final class MeshFaces {
  private static final GeometryFactory GEOMETRY = new GeometryFactory();

  /** A face narrower than this fraction of the mesh's size is treated as a rounding error. */
  private static final double RELATIVE_TOLERANCE = 1e-8;

  /** About 80 degrees. */
  private static final double UPRIGHT_SLOPE = 5.7;

  record Face(long line, IntList corners) {}

  private final MapSource source;
  private final List<Coordinate> vertices;
  private final List<Face> faces = new ArrayList<>();
  private final List<List<Integer>> polygons = new ArrayList<>();

  /** {@code vertices} are on the ground plane, with a height as z or else NaN. */
  MeshFaces(MapSource source, List<Coordinate> vertices) {
    this.source = source;
    this.vertices = vertices;
  }

  void add(long line, IntList corners) {
    faces.add(new Face(line, corners));
  }

  MapDefinition build() {
    Envelope bounds = new Envelope();
    faces.forEach(
        face -> face.corners.intStream().mapToObj(vertices::get).forEach(bounds::expandToInclude));
    faces.forEach(face -> addConvexParts(face, bounds.maxExtent() * RELATIVE_TOLERANCE));
    if (polygons.isEmpty()) {
      throw source.error("no face covers any ground", "export the walkable faces");
    }
    List<Place> places =
        vertices.stream()
            .map(v -> Places.of(v.x, v.y, Double.isNaN(v.z) ? null : v.z, null))
            .toList();
    return Definitions.of(new Mesh(places, polygons));
  }

  private void addConvexParts(Face face, double tolerance) {
    CoordinateList ring = new CoordinateList();
    face.corners.intStream().forEach(corner -> ring.add(vertices.get(corner), false));
    ring.closeRing();
    Coordinate[] outline = ring.toCoordinateArray();
    Geometry hull = GEOMETRY.createMultiPointFromCoords(outline).convexHull();
    double minArea = tolerance * hull.getLength();
    if (hull.getArea() <= minArea) {
      source.ignore("faces that stand upright or have no area");
    } else if (Math.abs(hull.getArea() - Area.ofRing(outline)) <= minArea) {
      polygons.add(face.corners);
    } else if (isNearlyUpright(outline, hull) && !GEOMETRY.createPolygon(outline).isValid()) {
      source.ignore("faces that stand nearly upright and cross themselves");
    } else {
      addTriangles(face, GEOMETRY.createPolygon(outline), minArea);
    }
  }

  /** Seen from above, a slightly warped wall is a sliver whose corners may come in any order. */
  private static boolean isNearlyUpright(Coordinate[] outline, Geometry hull) {
    DoubleSummaryStatistics heights =
        Arrays.stream(outline).mapToDouble(Coordinate::getZ).summaryStatistics();
    return heights.getMax() - heights.getMin()
        > UPRIGHT_SLOPE * new MinimumDiameter(hull).getLength();
  }

  private void addTriangles(Face face, Polygon concave, double minArea) {
    if (!concave.isValid()) {
      throw source.error(face.line, "the face crosses itself", "put its corners in order");
    }
    source.note("cut faces that are not convex into triangles");
    Map<Coordinate, Integer> indexes = new HashMap<>();
    face.corners.intStream().forEach(corner -> indexes.put(vertices.get(corner), corner));
    Geometry triangles = PolygonTriangulator.triangulate(concave);
    for (int i = 0; i < triangles.getNumGeometries(); i++) {
      Geometry triangle = triangles.getGeometryN(i);
      if (triangle.getArea() > minArea) {
        polygons.add(Arrays.stream(triangle.getCoordinates(), 0, 3).map(indexes::get).toList());
      }
    }
  }
}
