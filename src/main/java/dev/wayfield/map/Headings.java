package dev.wayfield.map;

import dev.wayfield.events.Place;
import org.jspecify.annotations.Nullable;

/**
 * Headings in degrees, from the map's +x axis toward its +y axis, or as compass bearings on a
 * geographic graph. NaN stands for any heading.
 */
public final class Headings {
  public static final double ANY = Double.NaN;

  private Headings() {}

  /** The heading of a vector; {@link #ANY} if it has no length. */
  public static double of(double dx, double dy) {
    return dx == 0 && dy == 0 ? ANY : StrictMath.toDegrees(StrictMath.atan2(dy, dx));
  }

  /** A place's heading from 0 up to 360; {@link #ANY} if it has none. */
  public static double of(@Nullable Place place) {
    Double heading = place == null ? null : place.getHeading();
    return heading == null ? ANY : (heading % 360 + 360) % 360;
  }

  /** The angle of the turn from one heading to another, from 0 to 180. It is 0 if either is any. */
  public static double angle(double from, double to) {
    double angle = Math.abs(to - from);
    angle = angle < 360 ? angle : angle % 360;
    return Double.isNaN(angle) ? 0 : Math.min(angle, 360 - angle);
  }
}
