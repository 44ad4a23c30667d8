package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * The shortest line through a corridor of polygons. From the last corner, the apex, the view
 * through the portals ahead narrows like a funnel. Once a portal lies wholly to one side of that
 * view, the vertex that bounds it on that side is the next corner.
 */
final class Funnel {
  private final double epsilon;
  private final IntList corridor;

  // Portal i leads out of the corridor's polygon i. The last one is the goal, and has no width.
  private final Point2[] right;
  private final Point2[] left;

  private record Corner(Point2 point, int portal) {}

  private Funnel(NavMesh mesh, IntList corridor, Point2 to) {
    this.epsilon = mesh.epsilon();
    this.corridor = corridor;
    int last = corridor.size() - 1;
    right = new Point2[last + 1];
    left = new Point2[last + 1];
    for (int i = 0; i < last; i++) {
      int side = mesh.sideBetween(corridor.getInt(i), corridor.getInt(i + 1));
      right[i] = mesh.start(side);
      left[i] = mesh.end(side);
    }
    right[last] = to;
    left[last] = to;
  }

  /** Each polygon must be a neighbour of the one before, and the points in the first and last. */
  static MeshLine pull(NavMesh mesh, IntList corridor, Point2 from, Point2 to) {
    return new Funnel(mesh, withoutLoops(corridor), to).pullFrom(from);
  }

  /** Polygons are convex, so leaving one to come back to it is never shorter than staying. */
  private static IntList withoutLoops(IntList corridor) {
    Int2IntOpenHashMap lastVisit = new Int2IntOpenHashMap(corridor.size());
    for (int i = 0; i < corridor.size(); i++) {
      lastVisit.put(corridor.getInt(i), i);
    }
    IntList direct = new IntArrayList(corridor.size());
    for (int i = 0; i < corridor.size(); i = lastVisit.get(corridor.getInt(i)) + 1) {
      direct.add(corridor.getInt(i));
    }
    return direct;
  }

  private MeshLine pullFrom(Point2 from) {
    List<Stretch> stretches = new ArrayList<>(corridor.size());
    Corner apex = new Corner(from, -1);
    while (stretches.size() < corridor.size()) {
      Corner corner = cornerAfter(apex);
      double fraction = 0;
      for (int portal = apex.portal() + 1; portal < corner.portal(); portal++) {
        fraction = Math.max(fraction, crossing(portal, apex.point(), corner.point()));
        Point2 end = apex.point().towards(corner.point(), fraction);
        stretches.add(new Stretch(corridor.getInt(portal), end, false));
      }
      stretches.add(new Stretch(corridor.getInt(corner.portal()), corner.point(), true));
      apex = corner;
    }
    return MeshLine.withTrueCorners(from, stretches, epsilon);
  }

  /** It may return a vertex that the line only touches. Such corners are removed afterwards. */
  private Corner cornerAfter(Corner corner) {
    Point2 apex = corner.point();
    int goal = right.length - 1;
    int first = corner.portal() + 1;
    while (first < goal && apex.distanceTo(right[first], left[first]) <= epsilon) {
      first++;
    }
    Point2 rightRay = right[first].minus(apex);
    Point2 leftRay = left[first].minus(apex);
    if (first == goal || apex.offsetFrom(right[first], left[first]) <= epsilon) {
      // Seen edge on, a portal is reached at its nearer end.
      return new Corner(rightRay.length() <= leftRay.length() ? right[first] : left[first], first);
    }
    int rightmost = first;
    int leftmost = first;
    for (int portal = first + 1; portal <= goal; portal++) {
      Point2 toRight = right[portal].minus(apex);
      Point2 toLeft = left[portal].minus(apex);
      if (hasCollapsed(rightRay, toLeft)) {
        return new Corner(right[rightmost], rightmost);
      }
      if (hasCollapsed(toRight, leftRay)) {
        return new Corner(left[leftmost], leftmost);
      }
      if (rightRay.cross(toRight) >= 0) {
        rightRay = toRight;
        rightmost = portal;
      }
      if (leftRay.cross(toLeft) <= 0) {
        leftRay = toLeft;
        leftmost = portal;
      }
    }
    return new Corner(right[goal], goal);
  }

  /**
   * A gap within the rounding error counts as shut. Otherwise rounding would decide which end is
   * the corner.
   */
  private boolean hasCollapsed(Point2 rightRay, Point2 leftRay) {
    return rightRay.cross(leftRay) <= epsilon * Math.max(rightRay.length(), leftRay.length());
  }

  /** How far along a segment, from 0 to 1, it first meets a portal. */
  private double crossing(int portal, Point2 from, Point2 to) {
    if (from.distanceTo(to) <= epsilon || from.distanceTo(right[portal], left[portal]) <= epsilon) {
      return 0;
    }
    double toRight = Math.abs(right[portal].offsetFrom(from, to));
    double toLeft = Math.abs(left[portal].offsetFrom(from, to));
    if (toRight <= epsilon && toLeft <= epsilon) {
      return Math.min(right[portal].fractionAlong(from, to), left[portal].fractionAlong(from, to));
    }
    return right[portal]
        .towards(left[portal], toRight / (toRight + toLeft))
        .fractionAlong(from, to);
  }
}
