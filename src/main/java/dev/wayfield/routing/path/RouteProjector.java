package dev.wayfield.routing.path;

import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.leg.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the points of a route that lie near a reported place. It knows geometry alone. */
public final class RouteProjector {
  /** A place within this share of a segment's length of it is on it, whatever the tolerance. */
  private static final double ROUNDING = 1e-8;

  /**
   * The point of one segment that is nearest to the place.
   *
   * @param fraction how far along the segment it is
   * @param distance how far it is from the place
   * @param along the length of route from the agent's last point to it; negative behind that
   */
  public record Candidate(int leg, int segment, double fraction, double distance, double along) {}

  private final Route route;
  private final Route.Position last;
  private final Snap lastPoint;
  private final LocalPlane plane;
  private final LocalPlane.Direction heading;

  /**
   * @param plane has the place as its origin
   * @param heading rules out the segments that point away from it
   */
  public RouteProjector(
      Route route, Route.Position last, LocalPlane plane, LocalPlane.Direction heading) {
    this.route = route;
    this.last = last;
    this.lastPoint = route.pointAt(last);
    this.plane = plane;
    this.heading = heading;
  }

  /** The straight line from the agent's last point to the place. */
  public double moved() {
    return plane.distance(lastPoint.x(), lastPoint.y());
  }

  /** The straight line from the place to the end of the route. */
  public double distanceToEnd() {
    return plane.distance(route.last().x(), route.last().y());
  }

  /**
   * The candidates {@code within} a distance of the place, and at most so far behind or ahead of
   * the agent's last point. None lies on an earlier leg.
   */
  public List<Candidate> candidates(double within, double behind, double ahead) {
    Leg leg = route.legs().get(last.leg());
    int segment = Math.min(leg.vertexAt(last.offset()), segmentCount(leg) - 1);
    double along =
        -orZero(plane.distance(leg.x(segment), leg.y(segment), lastPoint.x(), lastPoint.y()));
    while (segment > 0 && along > -behind) {
      along -= orZero(project(leg, --segment).segmentLength());
    }
    List<Candidate> found = new ArrayList<>();
    for (int index = last.leg(); index < route.legs().size(); index++, segment = 0) {
      leg = route.legs().get(index);
      for (; segment < segmentCount(leg) && along <= ahead; segment++) {
        LocalPlane.Projection foot = project(leg, segment);
        double length = orZero(foot.segmentLength());
        double slack = ROUNDING * length;
        // An agent is only ever at one of the two ends of a link or an edge between floors.
        boolean continuous = isContinuous(leg, segment);
        for (int end = 0; end < (continuous ? 1 : 2); end++) {
          double fraction = continuous ? foot.fraction() : end;
          double off =
              continuous
                  ? foot.distance()
                  : plane.distance(leg.x(segment + end), leg.y(segment + end));
          double distance = off <= slack ? 0 : off;
          double at = along + fraction * length;
          if (distance <= within * (1 + Layout.TIE)
              && at >= -behind - slack
              && at <= ahead + slack
              && (!continuous || heading.admits(foot.dx(), foot.dy()))) {
            found.add(new Candidate(index, segment, fraction, distance, at));
          }
        }
        along += length;
      }
    }
    return found;
  }

  /** False if the route comes nearer to the place on either side of a candidate. */
  public boolean isLocalMinimum(Candidate candidate) {
    if (candidate.fraction > 0 && candidate.fraction < 1) {
      return true;
    }
    Leg leg = route.legs().get(candidate.leg);
    int neighbour = candidate.segment + (candidate.fraction == 0 ? -1 : 1);
    if (neighbour < 0 || neighbour >= segmentCount(leg)) {
      return true;
    }
    LocalPlane.Projection foot = project(leg, neighbour);
    return !(foot.distance() < candidate.distance * (1 - Layout.TIE))
        || !canBeOn(leg, neighbour, foot);
  }

  private boolean canBeOn(Leg leg, int segment, LocalPlane.Projection foot) {
    return heading.admits(foot.dx(), foot.dy()) && isContinuous(leg, segment);
  }

  private static boolean isContinuous(Leg leg, int segment) {
    return leg.vertexCount() == 1 || leg.isContinuous(segment);
  }

  /** Where an agent at a candidate is. Empty if it cannot stand there. */
  public Optional<Route.Position> positionOf(Candidate candidate) {
    Leg leg = route.legs().get(candidate.leg);
    double offset =
        leg.vertexCount() == 1 ? 0 : leg.offsetAt(candidate.segment, candidate.fraction, plane);
    if (Double.isNaN(offset)) {
      return Optional.empty();
    }
    // A point that was matched before must get the very same offset, or its cost could differ.
    boolean unmoved = candidate.leg == last.leg() && Math.abs(offset - last.offset()) < ROUNDING;
    return Optional.of(unmoved ? last : route.at(candidate.leg, offset));
  }

  /** A leg of one point counts as one segment of no length. */
  private static int segmentCount(Leg leg) {
    return Math.max(1, leg.vertexCount() - 1);
  }

  private LocalPlane.Projection project(Leg leg, int segment) {
    int end = Math.min(segment + 1, leg.vertexCount() - 1);
    return plane.project(leg.x(segment), leg.y(segment), leg.x(end), leg.y(end));
  }

  private static double orZero(double length) {
    return Double.isNaN(length) ? 0 : length;
  }
}
