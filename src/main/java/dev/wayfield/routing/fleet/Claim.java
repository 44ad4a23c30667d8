package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import java.util.List;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.Envelope;

/**
 * A piece of a member's room: all that its disc sweeps on a straight step, or covers on one spot.
 *
 * @param to the same as {@code from} for one spot
 */
record Claim(Member member, Spot from, Spot to, double radius) {
  /** Adds the claims of a step. Those of a link, or between floors, are just its ends. */
  static void addStep(Member member, Spot from, Spot to, List<Claim> claims) {
    if (to.continuesFrom(from)) {
      claims.add(new Claim(member, from, to, member.radius()));
    } else {
      claims.add(at(member, from));
      claims.add(at(member, to));
    }
  }

  static Claim at(Member member, Spot spot) {
    return new Claim(member, spot, spot, member.radius());
  }

  boolean has(int node) {
    return node != Layout.OFF_MAP && (from.node() == node || to.node() == node);
  }

  boolean sharesNodeWith(Claim other) {
    return other.has(from.node()) || other.has(to.node());
  }

  /** Between the two centre lines; infinite if they are not on one plane. */
  double distance(Claim other) {
    return from.hasCoordinates() && other.from.hasCoordinates() && from.mayShareFloor(other.from)
        ? Distance.segmentToSegment(from.point, to.point, other.from.point, other.to.point)
        : Double.POSITIVE_INFINITY;
  }

  Envelope bounds(double margin) {
    var bounds = new Envelope(from.point, to.point);
    bounds.expandBy(radius + margin);
    return bounds;
  }
}
