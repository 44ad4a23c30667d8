package dev.wayfield.map.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.dissolve.LineDissolver;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.noding.Noder;
import org.locationtech.jts.noding.SegmentStringUtil;
import org.locationtech.jts.noding.snap.SnappingNoder;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.polygonize.Polygonizer;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/**
 * A checked outline less its holes. Holes may touch the outline and overlap each other, as shelves
 * along a wall do, so the area can be in several pieces.
 */
record WalkableArea(Geometry geometry, MeshTolerance tolerances) {
  private static final int MAX_CORNERS = 50_000;
  private static final int MAX_SNAPPING_ROUNDS = 10;
  private static final GeometryFactory FACTORY = new GeometryFactory();

  static WalkableArea of(Walkable walkable) {
    long corners =
        walkable.getOutline().size() + walkable.getHoles().stream().mapToLong(List::size).sum();
    MeshBuilder.checkLimit("the walkable area", corners, "corners", MAX_CORNERS);

    List<Vertex> border = corners(walkable.getOutline(), "the outline");
    Polygon outline = simplePolygon(border, "the outline");
    MeshTolerance tolerances = MeshTolerance.of(border);
    List<Polygon> holes = holes(walkable, outline.buffer(tolerances.tolerance(), 1));
    List<Polygon> pieces = subtract(outline, holes, tolerances.tolerance());
    if (pieces.isEmpty()) {
      throw new MapException(
          holes.isEmpty()
              ? "the outline encloses no area"
              : "the holes cover the whole outline, so nothing is walkable");
    }
    return new WalkableArea(FACTORY.buildGeometry(pieces).norm(), tolerances);
  }

  /**
   * Cuts the plane along every ring, and keeps the faces that are walkable. An overlay would do it
   * in one call, but can mistake inside for outside where slanted holes almost share a side.
   */
  private static List<Polygon> subtract(Polygon outline, List<Polygon> holes, double tolerance) {
    List<Polygon> all = new ArrayList<>(List.of(outline));
    all.addAll(holes);
    Polygonizer faces = new Polygonizer();
    faces.add(cutAtCrossings(FACTORY.buildGeometry(all), tolerance));

    PreparedGeometry inside = PreparedGeometryFactory.prepare(outline);
    BoxIndex index =
        new BoxIndex(
            IntStream.range(0, holes.size()), hole -> holes.get(hole).getEnvelopeInternal());
    List<Polygon> walkable = new ArrayList<>();
    for (Polygon face : polygons(faces.getGeometry())) {
      Geometry point = face.getInteriorPoint();
      IntStream near = index.overlapping(point.getEnvelopeInternal()).intStream();
      if (inside.intersects(point) && near.noneMatch(hole -> holes.get(hole).intersects(point))) {
        walkable.add(face);
      }
    }
    return walkable;
  }

  /**
   * Snapping closes the hairline gap that rounding leaves between a hole and a slanted wall. It is
   * repeated, since the point where two lines cross may lie very close to a third.
   */
  private static Geometry cutAtCrossings(Geometry rings, double tolerance) {
    Geometry lines = rings;
    for (int round = 0; round < MAX_SNAPPING_ROUNDS; round++) {
      int pointsBefore = lines.getNumPoints();
      Noder noder = new SnappingNoder(tolerance);
      noder.computeNodes(SegmentStringUtil.extractNodedSegmentStrings(lines));
      lines =
          LineDissolver.dissolve(SegmentStringUtil.toGeometry(noder.getNodedSubstrings(), FACTORY));
      if (round > 0 && lines.getNumPoints() == pointsBefore) {
        return lines;
      }
    }
    throw new MapException("the walkable area has borders too close together to tell apart");
  }

  private static List<Polygon> holes(Walkable walkable, Geometry outline) {
    PreparedGeometry prepared = PreparedGeometryFactory.prepare(outline);
    List<Polygon> holes = new ArrayList<>();
    for (List<Place> places : walkable.getHoles()) {
      String name = "hole " + holes.size();
      Polygon hole = simplePolygon(corners(places, name), name);
      if (!prepared.covers(hole)) {
        throw new MapException(name + " is outside the outline at " + strayPoint(hole, prepared));
      }
      holes.add(hole);
    }
    return holes;
  }

  /** A corner if one is outside, since the user can find that in the input. */
  private static Point2 strayPoint(Polygon hole, PreparedGeometry outline) {
    for (Coordinate corner : hole.getCoordinates()) {
      if (!outline.covers(FACTORY.createPoint(corner))) {
        return Point2.of(corner);
      }
    }
    Geometry outside = OverlayNGRobust.overlay(hole, outline.getGeometry(), OverlayNG.DIFFERENCE);
    return Point2.of((outside.isEmpty() ? hole : outside).getInteriorPoint().getCoordinate());
  }

  private static List<Vertex> corners(List<Place> places, String name) {
    List<Vertex> corners = new ArrayList<>();
    for (Place place : places) {
      Vertex corner = Vertex.of(place, () -> "corner " + corners.size() + " of " + name);
      corners.add(new Vertex(corner.point(), 0));
    }
    return corners;
  }

  private static Polygon simplePolygon(List<Vertex> corners, String name) {
    CoordinateList ring = new CoordinateList();
    for (Vertex corner : corners) {
      ring.add(new Coordinate(corner.point().x(), corner.point().y()), false);
    }
    ring.closeRing();
    if (ring.size() < 4) {
      throw new MapException(name + " needs 3 or more different corners");
    }
    Polygon polygon = FACTORY.createPolygon(ring.toCoordinateArray());
    TopologyValidationError error = new IsValidOp(polygon).getValidationError();
    if (error != null) {
      throw new MapException(
          name + " crosses or touches itself at " + Point2.of(error.getCoordinate()));
    }
    return polygon;
  }

  /** Leaves out the lines and points that an overlay gives where borders coincide. */
  static List<Polygon> polygons(Geometry geometry) {
    List<Polygon> polygons = new ArrayList<>();
    PolygonExtracter.getPolygons(geometry, polygons);
    polygons.removeIf(Polygon::isEmpty);
    return polygons;
  }
}
