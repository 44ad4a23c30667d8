package dev.wayfield.routing.leg;

import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;

/** A leg as straight segments, in the map's coordinates. Segment i joins vertices i and i + 1. */
public interface Polyline {
  /** At least one. */
  int vertexCount();

  /** NaN at a node that has no coordinates. */
  double x(int vertex);

  double y(int vertex);

  /** Whether an agent can be anywhere along a segment. It cannot on a link, or between floors. */
  default boolean isContinuous(int segment) {
    return true;
  }

  /** The last vertex that is at or before an offset. */
  int vertexAt(double offset);

  /**
   * The offset nearest to a fraction of a segment, of those at which an agent can be.
   *
   * @param plane has as its origin the place that was projected to that fraction
   */
  double offsetAt(int segment, double fraction, LocalPlane plane);

  Snap pointAt(double offset);
}
