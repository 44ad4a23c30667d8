package dev.wayfield.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.Track.Stretch;
import java.util.ArrayList;
import java.util.List;

/**
 * Bends a path where the factor changes. The path is cut into sections of one factor each, and
 * within a section the shortest line is the cheapest. Between sections the cheapest line follows
 * Snell's law, and so crosses slow ground more squarely.
 */
final class Legs {
  private static final int SLIDING_ROUNDS = 8;
  private static final int BISECTIONS = 40;

  private final Terrain weighted;
  private final NavMesh mesh;
  private final List<Track> sections = new ArrayList<>();

  private Legs(Terrain weighted, Track path) {
    this.weighted = weighted;
    this.mesh = weighted.mesh();
    List<Stretch> segments = path.stretches();
    int first = 0;
    for (int i = 1; i <= segments.size(); i++) {
      if (i == segments.size()
          || weighted.factor(segments.get(i).polygon())
              != weighted.factor(segments.get(first).polygon())) {
        sections.add(pull(path.part(first, i), path.startOf(first), path.startOf(i)));
        first = i;
      }
    }
  }

  static Track refract(Terrain weighted, Track path) {
    Legs refraction = new Legs(weighted, path);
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
    return Track.withTrueCorners(path.start(), joined, weighted.mesh().grain());
  }

  private void shorten() {
    sections.replaceAll(
        section -> Shortcuts.shorten(weighted.between(factor(section), factor(section)), section));
  }

  /** Moves the point where two sections meet along its side, to where they cost least. */
  private void slide(int joint) {
    Track before = sections.get(joint - 1);
    Track after = sections.get(joint);
    int side = mesh.sideBetween(before.to().node(), after.from().node());
    Point crossing =
        cheapestCrossing(
            side, before.lastCorner(), factor(before), after.corners().get(1), factor(after));
    Track newBefore = pull(before, before.start(), crossing);
    Track newAfter = pull(after, crossing, after.end());
    if (weighted.cost(newBefore) + weighted.cost(newAfter)
        < weighted.cost(before) + weighted.cost(after)) {
      sections.set(joint - 1, newBefore);
      sections.set(joint, newAfter);
    }
  }

  /** The cost is convex along the side, so bisecting on its slope finds the least. */
  private Point cheapestCrossing(
      int side, Point from, int factorBefore, Point to, int factorAfter) {
    Point start = mesh.start(side);
    Point end = mesh.end(side);
    Point along = end.minus(start);
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      Point point = start.towards(end, middle);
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
  private static double growth(Point step, Point direction) {
    return step.length() == 0 ? 0 : step.dot(direction) / step.length();
  }

  private Track pull(Track section, Point from, Point to) {
    return Funnel.pull(mesh, section.corridor(), from, to);
  }

  private int factor(Track section) {
    return weighted.factor(section.from().node());
  }
}
