package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The reference for a mesh that {@link MeshesFromGrids} made of a grid: lines at any angle over its
 * tiles.
 */
record ReferenceMesh(ReferenceNetwork network) {
  private static final double HAIR = 1e-7;

  private ReferenceGrid grid() {
    return (ReferenceGrid) network.layout;
  }

  /** The tiles that a point lies in or on the rim of. */
  Set<Integer> tilesAt(Place point) {
    Set<Integer> tiles = new TreeSet<>();
    for (double right : List.of(-HAIR, HAIR)) {
      for (double up : List.of(-HAIR, HAIR)) {
        tiles.add(grid().locate(EventBuilders.at(point.getX() + right, point.getY() + up)));
      }
    }
    tiles.remove(ReferenceLayout.NOWHERE);
    return tiles;
  }

  boolean isOpen(Place point) {
    return tilesAt(point).stream().anyMatch(network::isOpen);
  }

  /** Walks a path. A stretch along the rim of two tiles may cost the factor of either. */
  Walk walk(List<Place> path) {
    double leastCost = 0;
    double mostCost = 0;
    double length = 0;
    List<Place> points = cutAtRims(path);
    Set<Integer> before = Set.of();
    for (int i = 1; i < points.size(); i++) {
      Place start = points.get(i - 1);
      Set<Integer> tiles = tilesAt(Points.between(start, points.get(i), 0.5));
      tiles.removeIf(tile -> !network.isOpen(tile));
      if (tiles.isEmpty() || (i > 1 && isPinch(start) && !before.equals(tiles))) {
        return Walk.failed("the way is closed at " + start);
      }
      var factors =
          tiles.stream()
              .mapToDouble(tile -> network.factor(grid().arcInto(tile)))
              .summaryStatistics();
      double stretch = Points.distance(start, points.get(i));
      leastCost += stretch * factors.getMin();
      mostCost += stretch * factors.getMax();
      length += stretch;
      before = tiles;
    }
    return new Walk(
        null,
        network.atTopSpeed(leastCost, length),
        network.atTopSpeed(mostCost, length),
        0,
        false);
  }

  /** Whether two open tiles meet at this point and nowhere else. */
  private boolean isPinch(Place point) {
    List<Integer> open = tilesAt(point).stream().filter(network::isOpen).toList();
    return open.size() == 2 && !network.steps(open.get(0)).containsKey(open.get(1));
  }

  /** The path, with a point added wherever it crosses from one tile to another. */
  private List<Place> cutAtRims(List<Place> path) {
    List<Place> points = new ArrayList<>(path.subList(0, 1));
    for (int i = 1; i < path.size(); i++) {
      Place from = path.get(i - 1);
      Place to = path.get(i);
      double half = grid().resolution / 2;
      Stream<Double> columns =
          IntStream.range(0, grid().width)
              .mapToObj(
                  x ->
                      (grid().place(x, 0).getX() + half - from.getX()) / (to.getX() - from.getX()));
      Stream<Double> rows =
          IntStream.range(0, grid().height)
              .mapToObj(
                  y ->
                      (grid().place(0, y).getY() + half - from.getY()) / (to.getY() - from.getY()));
      for (double share :
          Stream.of(columns, rows, Stream.of(1.0)).flatMap(s -> s).sorted().toList()) {
        Place point = Points.between(from, to, share);
        if (share > 0
            && share <= 1
            && Points.distance(points.get(points.size() - 1), point) > 10 * HAIR) {
          points.add(point);
        }
      }
    }
    return points;
  }
}
