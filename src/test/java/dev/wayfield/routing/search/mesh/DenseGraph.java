package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Nearly the cheapest cost across factors: plain Dijkstra over nine points on every side. */
final class DenseGraph {
  private static final int PIECES = 8;

  private final LiveMap map;
  private final NavMesh mesh;

  private record Reached(Snap snap, double cost) {}

  DenseGraph(LiveMap map) {
    this.map = map;
    this.mesh = ((MeshLayout) map.layout()).mesh();
  }

  double cost(Snap from, Snap to) {
    Set<Snap> settled = new HashSet<>();
    var queue = new PriorityQueue<>(Comparator.comparingDouble(Reached::cost));
    queue.add(new Reached(from, 0));
    while (!queue.element().snap().equals(to)) {
      Reached here = queue.remove();
      if (settled.add(here.snap())) {
        double factor = map.factor(here.snap().node()) / 100.0;
        for (Snap next : waysOn(here.snap().node(), to)) {
          if (!settled.contains(next)) {
            queue.add(
                new Reached(
                    next,
                    here.cost() + factor * Point2.of(here.snap()).distanceTo(Point2.of(next))));
          }
        }
      }
    }
    return queue.element().cost();
  }

  private List<Snap> waysOn(int polygon, Snap goal) {
    List<Snap> ways = new ArrayList<>(polygon == goal.node() ? List.of(goal) : List.of());
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      int neighbour = mesh.neighbour(side);
      if (neighbour != NavMesh.NONE && !map.isClosed(neighbour)) {
        for (double piece = 0; piece <= PIECES; piece++) {
          ways.add(mesh.start(side).towards(mesh.end(side), piece / PIECES).in(neighbour));
        }
      }
    }
    return ways;
  }
}
