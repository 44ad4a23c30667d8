package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.CutMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * A line across a mesh, cut into one straight stretch for each polygon that it passes. A stretch
 * has no length where the line only touches its polygon.
 */
record MeshLine(Point2 start, List<Stretch> stretches) {
  /** It begins where the one before ends. {@code turns} says whether its end is a corner. */
  record Stretch(int polygon, Point2 end, boolean turns) {}

  /**
   * Keeps only those of the proposed corners that are more than {@code epsilon} off a straight
   * line.
   */
  static MeshLine withTrueCorners(Point2 start, List<Stretch> proposed, double epsilon) {
    List<Stretch> stretches = new ArrayList<>(proposed);
    IntArrayList corners = new IntArrayList();
    for (int i = 0; i < stretches.size(); i++) {
      if (!stretches.get(i).turns()) {
        continue;
      }
      while (!corners.isEmpty()) {
        Stretch corner = stretches.get(corners.topInt());
        Point2 before = corners.size() == 1 ? start : stretches.get(corners.peekInt(1)).end();
        if (corner.end().distanceTo(before, stretches.get(i).end()) > epsilon) {
          break;
        }
        stretches.set(corners.popInt(), new Stretch(corner.polygon(), corner.end(), false));
      }
      corners.push(i);
    }
    return new MeshLine(start, List.copyOf(stretches));
  }

  Point2 end() {
    return stretches.get(stretches.size() - 1).end();
  }

  Point2 startOf(int stretch) {
    return stretch == 0 ? start : stretches.get(stretch - 1).end();
  }

  Snap from() {
    return start.in(stretches.get(0).polygon());
  }

  Snap to() {
    return end().in(stretches.get(stretches.size() - 1).polygon());
  }

  /** The stretches from {@code first} up to, but not including, {@code end}. */
  MeshLine part(int first, int end) {
    return new MeshLine(startOf(first), stretches.subList(first, end));
  }

  /** The part up to where it enters the polygon of a stretch. */
  MeshLine upToEntering(int stretch, double epsilon) {
    List<Stretch> kept = new ArrayList<>(stretches.subList(0, stretch));
    kept.add(new Stretch(stretches.get(stretch).polygon(), startOf(stretch), true));
    return withTrueCorners(start, kept, epsilon);
  }

  /** Where its last straight line starts. */
  Point2 lastCorner() {
    List<Point2> corners = corners();
    return corners.get(corners.size() - 2);
  }

  /** The same line across the polygons that its own are pieces of. */
  MeshLine uncut(CutMesh cuts) {
    if (cuts.isWhole()) {
      return this;
    }
    List<Stretch> joined = new ArrayList<>();
    for (Stretch stretch : stretches) {
      int polygon = cuts.polygonOf(stretch.polygon());
      Stretch before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (before != null && before.polygon() == polygon && !before.turns()) {
        joined.remove(joined.size() - 1);
      }
      joined.add(new Stretch(polygon, stretch.end(), stretch.turns()));
    }
    return new MeshLine(start, joined);
  }

  IntList corridor() {
    IntList polygons = new IntArrayList(stretches.size());
    stretches.forEach(stretch -> polygons.add(stretch.polygon()));
    return polygons;
  }

  /** The start, each corner and the end. */
  List<Point2> corners() {
    List<Point2> corners = new ArrayList<>(List.of(start));
    stretches.stream().filter(Stretch::turns).forEach(stretch -> corners.add(stretch.end()));
    return corners;
  }

  double lengthOf(int stretch) {
    return startOf(stretch).distanceTo(stretches.get(stretch).end());
  }

  double length() {
    return cost(polygon -> 1);
  }

  double cost(IntToDoubleFunction factorOfPolygon) {
    double cost = 0;
    for (int i = 0; i < stretches.size(); i++) {
      cost += lengthOf(i) * factorOfPolygon.applyAsDouble(stretches.get(i).polygon());
    }
    return cost;
  }
}
