package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.OneWay;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The directions in which the one-way areas on a polygon let agents move.
 *
 * @param headings unit vectors. No step may lose more than {@code slack} along any of them.
 */
record Flow(List<Point2> headings, double slack) {
  private static final Flow FREE = new Flow(List.of(), 0);

  /** Part of a side, as fractions of it. */
  record Span(double low, double high) {
    static final Span ALL = new Span(0, 1);

    boolean contains(double fraction) {
      return fraction >= low && fraction <= high;
    }
  }

  static Flow of(Network network, int polygon, double slack) {
    List<OneWay> areas = network.oneWaysOn(polygon);
    return areas.isEmpty()
        ? FREE
        : new Flow(areas.stream().map(area -> Point2.ofAngle(area.radians())).toList(), slack);
  }

  boolean isFree() {
    return headings.isEmpty();
  }

  boolean allows(Point2 from, Point2 to) {
    for (Point2 heading : headings) {
      if (to.minus(from).dot(heading) < -slack) {
        return false;
      }
    }
    return true;
  }

  Flow reversed() {
    return new Flow(headings.stream().map(heading -> heading.times(-1)).toList(), slack);
  }

  /** The part of a side that an agent may go straight to from a point; null if there is none. */
  @Nullable Span reach(Point2 from, Point2 start, Point2 end) {
    if (isFree()) {
      return Span.ALL;
    }
    double low = 0;
    double high = 1;
    for (Point2 heading : headings) {
      double toStart = start.minus(from).dot(heading);
      double toEnd = end.minus(from).dot(heading);
      if (toStart < -slack && toEnd < -slack) {
        return null;
      }
      if (toStart < -slack) {
        low = Math.max(low, Math.min(1, toStart / (toStart - toEnd)));
      } else if (toEnd < -slack) {
        high = Math.min(high, Math.max(0, toStart / (toStart - toEnd)));
      }
    }
    // Opposite headings leave a single point, which rounding may turn inside out.
    return low <= high || allows(from, start.towards(end, low))
        ? new Span(low, Math.max(low, high))
        : null;
  }
}
