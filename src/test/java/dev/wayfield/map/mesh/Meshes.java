package dev.wayfield.map.mesh;

import dev.wayfield.events.Area;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Small meshes for tests, and their shapes as JTS sees them. */
public final class Meshes {
  public static final GeometryFactory JTS = new GeometryFactory();

  private Meshes() {}

  public static Place at(double x, double y) {
    return Places.at(x, y);
  }

  public static Place at(double x, double y, double z) {
    return Places.of(x, y, z, null);
  }

  public static List<Place> ring(double... xy) {
    return IntStream.range(0, xy.length / 2).mapToObj(i -> at(xy[2 * i], xy[2 * i + 1])).toList();
  }

  public static List<Place> rectangle(double x0, double y0, double x1, double y1) {
    return ring(x0, y0, x1, y0, x1, y1, x0, y1);
  }

  /** A rectangle whose height goes from z0 at x0 to z1 at x1. */
  public static List<Place> ramp(double x0, double y0, double z0, double x1, double y1, double z1) {
    return List.of(at(x0, y0, z0), at(x1, y0, z1), at(x1, y1, z1), at(x0, y1, z0));
  }

  /** Each polygon has vertices of its own, so only welding joins them. */
  public static Mesh soup(List<List<Place>> polygons) {
    var mesh = new Mesh(new ArrayList<>(), new ArrayList<>());
    for (List<Place> corners : polygons) {
      int first = mesh.getVertices().size();
      mesh.getVertices().addAll(corners);
      mesh.getPolygons().add(IntStream.range(first, first + corners.size()).boxed().toList());
    }
    return mesh;
  }

  public static MeshLayout layout(List<List<Place>> polygons) {
    return new MeshLayout(NavMesh.of(soup(polygons)));
  }

  /** A unit square for each dot, with the first row from y = 0 to y = 1. */
  public static MeshLayout squares(String... rows) {
    List<List<Place>> squares = new ArrayList<>();
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < rows[y].length(); x++) {
        if (rows[y].charAt(x) == '.') {
          squares.add(rectangle(x, y, x + 1, y + 1));
        }
      }
    }
    return layout(squares);
  }

  public static Area places(Place... places) {
    return Area.newBuilder().setPlaces(List.of(places)).build();
  }

  public static Polygon shape(List<Place> corners) {
    var ring = new CoordinateList(coordinates(corners));
    ring.closeRing();
    return JTS.createPolygon(ring.toCoordinateArray());
  }

  public static Coordinate[] coordinates(List<Place> places) {
    return places.stream().map(p -> new Coordinate(p.getX(), p.getY())).toArray(Coordinate[]::new);
  }

  public static Geometry union(MeshLayout layout, IntPredicate taken) {
    return OverlayNGRobust.union(
        IntStream.range(0, layout.nodeCount())
            .filter(taken)
            .<Geometry>mapToObj(polygon -> shape(layout.corners(polygon)))
            .toList(),
        JTS);
  }
}
