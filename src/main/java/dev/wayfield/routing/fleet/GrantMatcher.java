package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.LineSegment;

/** Works out how far along a stretch of its holds a member has come, from a noisy position. */
final class GrantMatcher {
  /** Allows for rounding in a position that is exactly on a step. */
  private static final double ROUNDING = 1e-6;

  /**
   * Where a member is.
   *
   * @param steps how many steps of the grant it has done
   * @param behind what it may not have cleared before that
   */
  record Progress(int steps, List<Spot> behind) {}

  private final Layout layout;
  private final Member member;
  private final Spot reported;
  private final double tolerance;

  GrantMatcher(Layout layout, Member member, Spot reported) {
    this.layout = layout;
    this.member = member;
    this.reported = reported;
    // A node's id is never noisy.
    tolerance = layout instanceof GraphLayout && reported.isNode() ? 0 : member.traits.tolerance();
  }

  /** Empty if the position is outside the grant, and what lies behind that. */
  Optional<Progress> match(List<Spot> behind, List<Spot> grant) {
    List<Spot> line =
        behind.isEmpty() ? grant : Stream.concat(behind.stream(), grant.stream()).toList();
    int exact = Holds.indexOf(grant, reported);
    if (exact >= 0 && tolerance == 0) {
      return Optional.of(new Progress(exact, List.of()));
    }
    if (layout instanceof GraphLayout && reported.isNode()) {
      return Optional.empty();
    }

    double least =
        IntStream.range(0, line.size())
            .mapToDouble(step -> distanceToStep(line, step))
            .min()
            .orElseThrow();
    int cell =
        IntStream.range(0, line.size())
            .filter(i -> line.get(i).node() == reported.node())
            .findFirst()
            .orElse(-1);
    boolean inCell = cell >= 0 && reported.node() != Layout.OFF_MAP;
    if (!inCell && !(least <= Math.max(tolerance, halfCell()) + ROUNDING)) {
      return Optional.empty();
    }

    // It may be anywhere within its tolerance, so it keeps all from the first such point on.
    int first = 0;
    while (distanceToStep(line, first) > Math.max(tolerance, least) + ROUNDING) {
      first++;
    }
    int reached = Math.max(behind.size(), reached(line, first));
    return Optional.of(new Progress(reached - behind.size(), behind(line, first, reached)));
  }

  /** On a grid it is at the nearest cell. On a graph it is at a node only within its tolerance. */
  private int reached(List<Spot> line, int first) {
    int nearest = first;
    double reach = Math.max(tolerance, 2 * halfCell()) + ROUNDING;
    for (int i = first + 1; i < line.size() && distanceToStep(line, i - 1) <= reach; i++) {
      double distance = reported.distance(line.get(i));
      if (distance <= reach && distance < reported.distance(line.get(nearest))) {
        nearest = i;
      }
    }
    return nearest;
  }

  private List<Spot> behind(List<Spot> line, int first, int reached) {
    if (first >= reached) {
      return List.of();
    }
    List<Spot> behind = new ArrayList<>(line.subList(first, reached));
    Spot start = line.get(first);
    Spot next = line.get(first + 1);
    if (!next.continuesFrom(start)) {
      return behind;
    }
    var step = new LineSegment(start.point, next.point);
    double aside = step.distancePerpendicular(reported.point);
    double back = Math.sqrt(Math.max(0, tolerance * tolerance - aside * aside));
    double fraction = Math.max(0, step.projectionFactor(reported.point) - back / step.getLength());
    double left = (1 - fraction) * step.getLength();
    boolean clear =
        member.radius() == 0
            ? halfCell() == 0 || left < halfCell()
            : left + member.radius() <= halfCell() + ROUNDING;
    if (clear || left <= ROUNDING) {
      behind.remove(0);
    } else if (fraction > 0 && member.radius() > 0) {
      behind.set(0, start.toward(next, fraction, layout));
    }
    return behind;
  }

  /** To the step that leaves a spot, or to the spot alone if no robot can be on such a step. */
  private double distanceToStep(List<Spot> line, int index) {
    Spot start = line.get(index);
    double distance = reported.distance(start);
    return index + 1 < line.size()
            && Double.isFinite(distance)
            && line.get(index + 1).continuesFrom(start)
        ? Distance.pointToSegment(reported.point, start.point, line.get(index + 1).point)
        : distance;
  }

  private double halfCell() {
    return layout instanceof GridLayout grid && reported.node() != Layout.OFF_MAP
        ? grid.floorAt(reported.node()).resolution() / 2
        : 0;
  }
}
