package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The goals of one {@link Polyanya} search to many points, and the shortest way to each so far. */
final class ManyGoals {
  private final List<Point2> points;
  private final Int2ObjectMap<IntList> byPolygon = new Int2ObjectOpenHashMap<>();
  private final double[] lengths;
  private int firstOpen;
  private boolean isEverywhere;

  ManyGoals(PolygonFilter filter, List<Snap> goals) {
    points = goals.stream().map(Point2::of).toList();
    lengths = new double[goals.size()];
    Arrays.fill(lengths, Double.POSITIVE_INFINITY);
    for (int goal = 0; goal < goals.size(); goal++) {
      for (int polygon : filter.around(goals.get(goal)).keySet()) {
        byPolygon.computeIfAbsent(polygon, (int unused) -> new IntArrayList(1)).add(goal);
      }
    }
  }

  /** No points, but every polygon is worth entering. */
  static ManyGoals everywhere(PolygonFilter filter) {
    var goals = new ManyGoals(filter, List.of());
    goals.isEverywhere = true;
    return goals;
  }

  boolean hasOneIn(int polygon) {
    return isEverywhere || byPolygon.containsKey(polygon);
  }

  /** Takes the length of a way to each goal in a polygon. */
  void offer(int polygon, ToDoubleFunction<Point2> lengthTo) {
    byPolygon
        .getOrDefault(polygon, IntList.of())
        .forEach(
            (int goal) ->
                lengths[goal] = Math.min(lengths[goal], lengthTo.applyAsDouble(points.get(goal))));
  }

  /**
   * Whether all are found, if no way that is left is shorter than {@code horizon}. It may only
   * rise.
   */
  boolean areAllWithin(double horizon) {
    while (firstOpen < lengths.length && lengths[firstOpen] <= horizon) {
      firstOpen++;
    }
    return firstOpen == lengths.length;
  }

  /** NaN where a shorter way may be left. */
  double[] lengthsWithin(double horizon) {
    return Arrays.stream(lengths).map(length -> length <= horizon ? length : Double.NaN).toArray();
  }
}
