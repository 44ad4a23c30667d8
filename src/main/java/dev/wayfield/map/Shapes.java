package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Descriptions;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Checks the places, boxes and polygons of events, and turns them into geometry. */
public final class Shapes {
  /** Far beyond any map, and small enough that products of coordinates stay finite. */
  public static final double MAX_COORDINATE = 1e100;

  private static final int MAX_POLYGON_CORNERS = 10_000;
  private static final GeometryFactory GEOMETRY = new GeometryFactory();

  private Shapes() {}

  /**
   * Refuses a place that names no point and no node, or has a coordinate that is NaN or too large.
   */
  public static void check(Place place) {
    if (place.getNode() == null && (place.getX() == null || place.getY() == null)) {
      throw new MapException("a place needs both x and y, or a node");
    }
    for (Double coordinate : new Double[] {place.getX(), place.getY(), place.getZ()}) {
      if (coordinate != null) {
        checked(coordinate);
      }
    }
    if (place.getHeading() != null && !Double.isFinite(place.getHeading())) {
      throw new MapException("a heading must be a number of degrees, not " + place.getHeading());
    }
  }

  /** Refuses an area that could not lie on any map. */
  public static void check(Area area) {
    area.getPlaces().forEach(Shapes::check);
    if (area.getBox() != null) {
      envelope(area.getBox());
    }
    if (!area.getPolygon().isEmpty()) {
      polygon(area.getPolygon());
    }
    checkCornerFloors(area);
  }

  public static void checkCornerFloors(Area area) {
    for (Place corner : area.getPolygon()) {
      if (corner.getFloor() != null && !corner.getFloor().equals(area.getFloor())) {
        throw new MapException("a polygon takes its floor from its area, not from its corners");
      }
    }
  }

  /** The places and edges of an area, without its shapes. */
  public static Area listedPart(Area area) {
    return Area.newBuilder()
        .setPlaces(area.getPlaces())
        .setEdges(area.getEdges())
        .setFloor(area.getFloor())
        .build();
  }

  /** The place's x, or NaN if it has none. */
  public static double x(Place place) {
    return place.getX() == null ? Double.NaN : place.getX();
  }

  /** The place's y, or NaN if it has none. */
  public static double y(Place place) {
    return place.getY() == null ? Double.NaN : place.getY();
  }

  /** The place as a message shows it. */
  public static String describe(Place place) {
    return place.getNode() != null
        ? "node '" + place.getNode() + "'"
        : "("
            + Descriptions.precise(x(place))
            + ", "
            + Descriptions.precise(y(place))
            + ")"
            + (place.getFloor() == null ? "" : " on floor '" + place.getFloor() + "'");
  }

  public static Envelope envelope(Box box) {
    return new Envelope(
        checked(box.getX0()), checked(box.getX1()), checked(box.getY0()), checked(box.getY1()));
  }

  public static Geometry geometry(Envelope box) {
    return GEOMETRY.toGeometry(box);
  }

  public static Geometry segment(double x0, double y0, double x1, double y1) {
    var start = new Coordinate(x0, y0);
    var end = new Coordinate(x1, y1);
    return start.equals2D(end)
        ? GEOMETRY.createPoint(start)
        : GEOMETRY.createLineString(new Coordinate[] {start, end});
  }

  public static Polygon polygon(List<Place> corners) {
    if (corners.size() > MAX_POLYGON_CORNERS) {
      throw new MapException(
          "a polygon has " + corners.size() + " corners; the limit is " + MAX_POLYGON_CORNERS);
    }
    var ring = new CoordinateList();
    for (Place corner : corners) {
      if (corner.getX() == null || corner.getY() == null) {
        throw new MapException("each corner of a polygon needs x and y");
      }
      double z = corner.getZ() == null ? Double.NaN : corner.getZ();
      ring.add(new Coordinate(checked(x(corner)), checked(y(corner)), z), false);
    }
    ring.closeRing();
    if (ring.size() < 4) {
      throw new MapException("a polygon needs at least three different corners");
    }
    Polygon polygon = GEOMETRY.createPolygon(ring.toCoordinateArray());
    TopologyValidationError fault = new IsValidOp(polygon).getValidationError();
    if (fault != null) {
      Coordinate at = fault.getCoordinate();
      throw new MapException(
          "a polygon crosses or touches itself at ("
              + Descriptions.precise(at.x)
              + ", "
              + Descriptions.precise(at.y)
              + ")");
    }
    return polygon;
  }

  public static double checked(double coordinate) {
    if (!(Math.abs(coordinate) <= MAX_COORDINATE)) {
      throw new MapException(coordinate + " is not a usable coordinate");
    }
    return coordinate;
  }

  /** The area within a ring of corners, which is positive if it turns from +x toward +y. */
  public static double signedArea(List<Place> ring) {
    double twice = 0;
    double x0 = x(ring.get(0));
    double y0 = y(ring.get(0));
    for (int i = 2; i < ring.size(); i++) {
      Place from = ring.get(i - 1);
      Place to = ring.get(i);
      twice += (x(from) - x0) * (y(to) - y0) - (x(to) - x0) * (y(from) - y0);
    }
    return twice / 2;
  }
}
