package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a corner of each point where a line passes over a ridge or through a dip, so that an agent
 * that goes straight from corner to corner stays on the ground. Between two corners on the plane,
 * it simplifies the heights by Douglas and Peucker's method.
 */
final class SlopeChanges {
  private SlopeChanges() {}

  static MeshLine mark(NavMesh mesh, MeshLine line) {
    if (!mesh.hasHeights()) {
      return line;
    }
    List<Stretch> stretches = new ArrayList<>(line.stretches());
    // Each point is a distance along the line and a height. Point i starts stretch i.
    Point2[] profile = new Point2[stretches.size() + 1];
    profile[0] = new Point2(0, mesh.heightAt(line.from().node(), line.start()));
    var spans = new IntArrayList();
    for (int i = 0, corner = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      profile[i + 1] =
          new Point2(
              profile[i].x() + line.lengthOf(i), mesh.heightAt(stretch.polygon(), stretch.end()));
      if (stretch.turns()) {
        spans.addAll(IntList.of(corner, i + 1));
        corner = i + 1;
      }
    }
    while (!spans.isEmpty()) {
      int last = spans.popInt();
      int first = spans.popInt();
      int farthest = farthestFromChord(profile, first, last, mesh.tolerance());
      if (farthest != first) {
        Stretch stretch = stretches.get(farthest - 1);
        stretches.set(farthest - 1, new Stretch(stretch.polygon(), stretch.end(), true));
        spans.addAll(IntList.of(first, farthest, farthest, last));
      }
    }
    return new MeshLine(line.start(), stretches);
  }

  /** It is {@code first} if none is farther than the tolerance. */
  private static int farthestFromChord(Point2[] profile, int first, int last, double tolerance) {
    int farthest = first;
    double greatest = 0;
    for (int i = first + 1; i < last; i++) {
      double distance = profile[i].distanceTo(profile[first], profile[last]);
      // Of a level run of points, only the ends are corners, so rounding must not pick another.
      if (distance > greatest + tolerance) {
        farthest = i;
        greatest = distance;
      }
    }
    return farthest;
  }
}
