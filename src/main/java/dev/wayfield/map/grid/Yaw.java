package dev.wayfield.map.grid;

import dev.wayfield.map.Shapes;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * The turn of a grid about its origin. <em>Unturned</em> coordinates are those that a point of the
 * grid would have with no yaw. With none they are the map's own, to the last bit.
 */
public final class Yaw {
  static final Yaw NONE = new Yaw(0, 0, 0);

  private final double degrees;
  private final double originX;
  private final double originY;
  private final double cos;
  private final double sin;

  Yaw(double degrees, double originX, double originY) {
    this.degrees = degrees % 360;
    this.originX = originX;
    this.originY = originY;
    double radians = StrictMath.toRadians(this.degrees);
    boolean rightAngle = degrees % 90 == 0;
    cos = rightAngle ? Math.rint(StrictMath.cos(radians)) : StrictMath.cos(radians);
    sin = rightAngle ? Math.rint(StrictMath.sin(radians)) : StrictMath.sin(radians);
  }

  public double degrees() {
    return degrees;
  }

  boolean isNone() {
    return degrees == 0;
  }

  /** The heading on the map of one that is measured along the grid's own axes. */
  public double turn(double heading) {
    return isNone() ? heading : Math.IEEEremainder(heading + degrees, 360);
  }

  /** The point of the map that has these unturned coordinates. */
  Coordinate turn(double x, double y) {
    return rotated(x, y, sin);
  }

  Coordinate unturn(double x, double y) {
    return rotated(x, y, -sin);
  }

  /** The bounds on the map of an unturned box. */
  public Envelope turn(Envelope box) {
    return bounds(box, sin);
  }

  Envelope unturn(Envelope box) {
    return bounds(box, -sin);
  }

  private Envelope bounds(Envelope box, double sine) {
    if (isNone()) {
      return box;
    }
    var bounds = new Envelope();
    for (Coordinate corner : Shapes.geometry(box).getCoordinates()) {
      bounds.expandToInclude(rotated(corner.x, corner.y, sine));
    }
    return bounds;
  }

  private Coordinate rotated(double x, double y, double sine) {
    if (isNone()) {
      return new Coordinate(x, y);
    }
    double dx = x - originX;
    double dy = y - originY;
    return new Coordinate(originX + dx * cos - dy * sine, originY + dx * sine + dy * cos);
  }
}
