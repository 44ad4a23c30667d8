package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import java.util.ArrayList;
import java.util.List;

/**
 * Bends a path where the factor changes. The path is cut into sections of one factor each, and
 * within a section the shortest line is the cheapest. Between sections the cheapest line follows
 * Snell's law, and so crosses slow ground more squarely.
 */
final class FactorRefraction {
  private static final int SLIDING_ROUNDS = 8;
  private static final int BISECTIONS = 40;

  private final WeightedMesh weighted;
  private final NavMesh mesh;
  private final List<MeshLine> sections = new ArrayList<>();

  private FactorRefraction(WeightedMesh weighted, MeshLine path) {
    this.weighted = weighted;
    this.mesh = weighted.mesh();
    List<Stretch> stretches = path.stretches();
    int first = 0;
    for (int i = 1; i <= stretches.size(); i++) {
      if (i == stretches.size()
          || weighted.factor(stretches.get(i).polygon())
              != weighted.factor(stretches.get(first).polygon())) {
        sections.add(pull(path.part(first, i), path.startOf(first), path.startOf(i)));
        first = i;
      }
    }
  }

  static MeshLine refract(WeightedMesh weighted, MeshLine path) {
    FactorRefraction refraction = new FactorRefraction(weighted, path);
    refraction.shorten();
    if (refraction.sections.size() > 1) {
      for (int round = 0; round < SLIDING_ROUNDS; round++) {
        for (int joint = 1; joint < refraction.sections.size(); joint++) {
          refraction.slide(joint);
        }
      }
      refraction.shorten();
    }
    List<Stretch> joined =
        refraction.sections.stream().flatMap(section -> section.stretches().stream()).toList();
    return MeshLine.withTrueCorners(path.start(), joined, weighted.mesh().epsilon());
  }

  private void shorten() {
    sections.replaceAll(
        section ->
            CorridorOptimizer.shorten(weighted.between(factor(section), factor(section)), section));
  }

  /** Moves the point where two sections meet along its side, to where they cost least. */
  private void slide(int joint) {
    MeshLine before = sections.get(joint - 1);
    MeshLine after = sections.get(joint);
    int side = mesh.sideBetween(before.to().node(), after.from().node());
    Point2 crossing =
        cheapestCrossing(
            side, before.lastCorner(), factor(before), after.corners().get(1), factor(after));
    MeshLine newBefore = pull(before, before.start(), crossing);
    MeshLine newAfter = pull(after, crossing, after.end());
    if (weighted.cost(newBefore) + weighted.cost(newAfter)
        < weighted.cost(before) + weighted.cost(after)) {
      sections.set(joint - 1, newBefore);
      sections.set(joint, newAfter);
    }
  }

  /** The cost is convex along the side, so bisecting on its slope finds the least. */
  private Point2 cheapestCrossing(
      int side, Point2 from, int factorBefore, Point2 to, int factorAfter) {
    Point2 start = mesh.start(side);
    Point2 end = mesh.end(side);
    Point2 along = end.minus(start);
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      Point2 point = start.towards(end, middle);
      if (factorBefore * growth(point.minus(from), along)
              + factorAfter * growth(point.minus(to), along)
          < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return start.towards(end, high == 1 ? 1 : low);
  }

  /** How fast a step's length grows as its end moves in a direction. */
  private static double growth(Point2 step, Point2 direction) {
    return step.length() == 0 ? 0 : step.dot(direction) / step.length();
  }

  private MeshLine pull(MeshLine section, Point2 from, Point2 to) {
    return Funnel.pull(mesh, section.corridor(), from, to);
  }

  private int factor(MeshLine section) {
    return weighted.factor(section.from().node());
  }
}
