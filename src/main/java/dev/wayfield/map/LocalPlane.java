package dev.wayfield.map;

import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/**
 * The map's coordinates round one point, as a plane in the map's unit of length with that point as
 * its origin. On the Earth it is an equirectangular projection, which is accurate near the origin
 * and continuous across longitude 180.
 */
public final class LocalPlane {
  public static final double EARTH_RADIUS_METRES = 6_371_008.8;
  private static final double METRES_PER_DEGREE = EARTH_RADIUS_METRES * Math.PI / 180;

  private final double originX;
  private final double originY;
  private final double scaleX;
  private final double scaleY;
  private final boolean geographic;

  private LocalPlane(double x, double y, double scaleX, double scaleY, boolean geographic) {
    this.originX = x;
    this.originY = y;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.geographic = geographic;
  }

  public static LocalPlane flat(double x, double y) {
    return new LocalPlane(x, y, 1, 1, false);
  }

  public static LocalPlane geographic(double longitude, double latitude) {
    double shrink = Math.max(1e-12, StrictMath.cos(StrictMath.toRadians(latitude)));
    return new LocalPlane(longitude, latitude, METRES_PER_DEGREE * shrink, METRES_PER_DEGREE, true);
  }

  /** Brings a longitude, or the difference of two, into the range from -180 to 180. */
  public static double wrap(double degrees) {
    return Math.abs(degrees) > 180 ? degrees - Math.copySign(360, degrees) : degrees;
  }

  public double originX() {
    return originX;
  }

  public double originY() {
    return originY;
  }

  /** The point of a straight segment that is nearest to the origin. */
  public Projection project(double x0, double y0, double x1, double y1) {
    double startX = dx(originX, x0);
    double startY = (y0 - originY) * scaleY;
    double dx = dx(x0, x1);
    double dy = (y1 - y0) * scaleY;
    double squared = dx * dx + dy * dy;
    double fraction =
        squared == 0 ? 0 : Math.max(0, Math.min(1, -(startX * dx + startY * dy) / squared));
    return new Projection(fraction, length(startX + fraction * dx, startY + fraction * dy), dx, dy);
  }

  /** How far a point is from the origin. */
  public double distance(double x, double y) {
    return distance(originX, originY, x, y);
  }

  public double distance(double x0, double y0, double x1, double y1) {
    return length(dx(x0, x1), (y1 - y0) * scaleY);
  }

  /** The direction of a place's heading on this plane. */
  public Direction direction(@Nullable Double heading) {
    if (heading == null) {
      return Direction.ANY;
    }
    double cos = StrictMath.cos(StrictMath.toRadians(heading % 360));
    double sin = StrictMath.sin(StrictMath.toRadians(heading % 360));
    return geographic ? new Direction(sin, cos) : new Direction(cos, sin);
  }

  /** A box in the map's coordinates that holds all within a radius. Longitudes may pass 180. */
  public Envelope window(double radius) {
    var window = new Envelope(originX, originX, originY, originY);
    window.expandBy(geographic ? Math.min(360, radius / scaleX) : radius, radius / scaleY);
    return window;
  }

  private double dx(double from, double to) {
    return (geographic ? wrap(to - from) : to - from) * scaleX;
  }

  private static double length(double dx, double dy) {
    return Math.sqrt(dx * dx + dy * dy);
  }

  /**
   * Where the origin falls on a segment.
   *
   * @param fraction how far along the segment, from 0 to 1
   * @param distance from the origin to that point
   * @param dx with {@code dy}, the whole segment as a vector
   */
  public record Projection(double fraction, double distance, double dx, double dy) {
    public double segmentLength() {
      return length(dx, dy);
    }
  }

  /** A unit vector, or the zero vector for no particular direction. */
  public record Direction(double x, double y) {
    public static final Direction ANY = new Direction(0, 0);

    /** Whether a vector points at most 90 degrees away from this one. */
    public boolean admits(double dx, double dy) {
      return x * dx + y * dy >= -Layout.TIE * (Math.abs(dx) + Math.abs(dy));
    }
  }
}
