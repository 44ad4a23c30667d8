package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Where a search from point to point may end: at some points, or on entering some polygons. */
public final class MeshTarget {
  private final Int2ObjectMap<List<Point2>> points = new Int2ObjectOpenHashMap<>();
  private final List<Snap> open;
  private final IntSet whole;
  private final Envelope bounds = new Envelope();

  /** A point on a border can be reached from either side of it. */
  public MeshTarget(Network network, List<Snap> exact, int[] polygons) {
    var weighted = new WeightedMesh(network);
    whole = new IntOpenHashSet(polygons);
    open = exact.stream().filter(point -> network.isOpen(point.node())).toList();
    for (Snap point : open) {
      weighted.open().around(point).keySet().forEach((int polygon) -> add(point, polygon));
    }
    for (int polygon : polygons) {
      weighted
          .mesh()
          .corners(polygon)
          .forEach(corner -> bounds.expandToInclude(corner.x(), corner.y()));
    }
  }

  /** One point, in just its own polygon. */
  MeshTarget(Snap point) {
    open = List.of(point);
    whole = IntSet.of();
    add(point, point.node());
  }

  private void add(Snap point, int polygon) {
    points.computeIfAbsent(polygon, (int unused) -> new ArrayList<>(1)).add(Point2.of(point));
    bounds.expandToInclude(point.x(), point.y());
  }

  List<Point2> pointsIn(int polygon) {
    return points.getOrDefault(polygon, List.of());
  }

  List<Snap> points() {
    return open;
  }

  boolean takesPolygons() {
    return !whole.isEmpty();
  }

  boolean takesAllOf(int polygon) {
    return whole.contains(polygon);
  }

  /** A lower bound on the straight line to it. It is 0 if there is nothing to reach. */
  double distanceFrom(Point2 point) {
    if (bounds.isNull()) {
      return 0;
    }
    double dx = Math.max(0, Math.max(bounds.getMinX() - point.x(), point.x() - bounds.getMaxX()));
    double dy = Math.max(0, Math.max(bounds.getMinY() - point.y(), point.y() - bounds.getMaxY()));
    return Math.sqrt(dx * dx + dy * dy);
  }
}
