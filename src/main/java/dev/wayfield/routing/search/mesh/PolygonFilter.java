package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;

/** The part of a mesh that a search may enter. Every other polygon is a wall to it. */
record PolygonFilter(NavMesh mesh, IntPredicate isOpen) {
  static PolygonFilter whole(NavMesh mesh) {
    return new PolygonFilter(mesh, polygon -> true);
  }

  /** The twin of a side, or {@link NavMesh#NONE} if there is no way through. */
  int across(int side) {
    int twin = mesh.twin(side);
    return twin != NavMesh.NONE && isOpen.test(mesh.polygonOf(twin)) ? twin : NavMesh.NONE;
  }

  /**
   * A point's polygon and, if it is on a side or vertex, the others there, each with the corridor
   * to it.
   */
  Int2ObjectMap<PolygonChain> around(Snap snap) {
    return around(snap, mesh.epsilon());
  }

  /** The same, through the sides within a distance of the point. */
  Int2ObjectMap<PolygonChain> around(Snap snap, double distance) {
    Int2ObjectMap<PolygonChain> found = new Int2ObjectLinkedOpenHashMap<>(4);
    Deque<PolygonChain> waiting = new ArrayDeque<>();
    waiting.add(new PolygonChain(snap.node(), null));
    while (!waiting.isEmpty()) {
      PolygonChain corridor = waiting.remove();
      if (found.putIfAbsent(corridor.polygon, corridor) != null) {
        continue;
      }
      for (int side = mesh.firstSide(corridor.polygon);
          side < mesh.firstSide(corridor.polygon + 1);
          side++) {
        if (across(side) != NavMesh.NONE
            && Point2.of(snap).distanceTo(mesh.start(side), mesh.end(side)) <= distance) {
          waiting.add(new PolygonChain(mesh.neighbour(side), corridor));
        }
      }
    }
    return found;
  }

  /** A point, once in each of the polygons {@link #around} it. */
  List<Snap> pointsAround(Snap point) {
    return around(point).keySet().intStream().mapToObj(Point2.of(point)::in).toList();
  }

  /**
   * Whether an agent can step between two open polygons at about a point of both. It cannot at a
   * pinch point.
   */
  boolean joins(int from, int to, Point2 point) {
    return from == to
        || mesh.sideBetween(from, to) != NavMesh.NONE
        || around(point.in(from), 8 * mesh.cutError()).containsKey(to);
  }

  /** Whether a polygon that is entered through this side has no other way out. */
  boolean isDeadEnd(int entry) {
    for (int side = mesh.nextSide(entry); side != entry; side = mesh.nextSide(side)) {
      if (across(side) != NavMesh.NONE) {
        return false;
      }
    }
    return true;
  }
}
