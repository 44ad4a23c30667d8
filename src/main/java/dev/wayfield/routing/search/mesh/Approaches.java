package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Points on sides from which a point inside one-way areas can just be reached. They are found by
 * going back from it to free ground, along the limits of what the areas allow. A search that tries
 * only a few points of each side would miss them.
 */
final class Approaches {
  private static final int MAX_POINTS_EACH = 200;

  private final WeightedMesh weighted;
  private final PolygonFilter filter;
  private final SearchBudget budget;
  private final Int2ObjectMap<DoubleList> bySide = new Int2ObjectOpenHashMap<>(0);
  private final IntSet notedPolygons = new IntOpenHashSet(0);
  private final List<Snap> notedCorners = new ArrayList<>();
  private int count;

  Approaches(WeightedMesh weighted, PolygonFilter filter, SearchBudget budget) {
    this.weighted = weighted;
    this.filter = filter;
    this.budget = budget;
  }

  /** The fractions of a side at which to leave its polygon. */
  DoubleList on(int side) {
    return bySide.getOrDefault(side, DoubleList.of());
  }

  void addThoseOf(Snap end) {
    List<Snap> points = new ArrayList<>(filter.pointsAround(end));
    for (int i = 0; i < Math.min(points.size(), MAX_POINTS_EACH); i++) {
      goBack(points.get(i), points);
    }
  }

  /**
   * Keeps a polygon's corners for {@link #addThoseOfNotedCorners}, the first time that it is met.
   */
  void noteCornersOf(int polygon) {
    NavMesh mesh = filter.mesh();
    if (notedPolygons.add(polygon)) {
      for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
        notedCorners.add(mesh.start(side).in(polygon));
      }
    }
  }

  /** Returns whether any point is new. */
  boolean addThoseOfNotedCorners() {
    int before = count;
    notedCorners.stream().takeWhile(corner -> !budget.isSpent()).forEach(this::addThoseOf);
    notedCorners.clear();
    return count > before;
  }

  private void goBack(Snap point, List<Snap> found) {
    NavMesh mesh = filter.mesh();
    Flow back = weighted.flow(point.node()).reversed();
    for (int side = mesh.firstSide(point.node());
        !back.isFree() && side < mesh.firstSide(point.node() + 1);
        side++) {
      budget.step();
      int entry = filter.across(side);
      Flow.Span span =
          entry == NavMesh.NONE
              ? null
              : back.reach(Point2.of(point), mesh.start(entry), mesh.end(entry));
      if (span != null) {
        add(entry, span.low(), found);
        add(entry, span.high(), found);
      }
    }
  }

  private void add(int side, double fraction, List<Snap> found) {
    NavMesh mesh = filter.mesh();
    double same = mesh.epsilon() / mesh.start(side).distanceTo(mesh.end(side));
    DoubleList known = bySide.computeIfAbsent(side, (int unused) -> new DoubleArrayList(2));
    if (known.doubleStream().noneMatch(other -> Math.abs(other - fraction) <= same)) {
      known.add(fraction);
      count++;
      found.add(mesh.start(side).towards(mesh.end(side), fraction).in(mesh.polygonOf(side)));
    }
  }
}
