package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A via or a goal: the nodes, or exact points in or between them, at which a leg may end. */
public final class Waypoint {
  private final Layout layout;
  private final int[] nodes;
  private final List<Snap> points;

  /**
   * A waypoint at any one of some nodes.
   *
   * @param nodes sorted
   * @param points the exact points that were asked for. A node with none counts as a whole. A point
   *     on an edge is in no node.
   */
  public Waypoint(Layout layout, int[] nodes, List<Snap> points) {
    this.layout = layout;
    this.nodes = nodes;
    this.points = points;
  }

  /** A waypoint at any one of these points. */
  public static Waypoint at(Layout layout, List<Snap> points) {
    if (points.size() == 1 && points.get(0).edge() == null) {
      return new Waypoint(layout, new int[] {points.get(0).node()}, points);
    }
    var nodes = new IntArrayList();
    points.stream().filter(point -> point.edge() == null).forEach(point -> nodes.add(point.node()));
    return new Waypoint(layout, IntSets.sortedDistinct(nodes), points);
  }

  /** Sorted. Some may be closed. */
  public int[] nodes() {
    return nodes;
  }

  public List<Snap> points() {
    return points;
  }

  /** Whether any of its nodes or points is open. */
  public boolean isOpen(Network network) {
    for (int node : nodes) {
      if (network.isOpen(node)) {
        return true;
      }
    }
    return points.stream().anyMatch(point -> SnapSeeds.isOpen(network, point));
  }

  /** The nodes at which a search for it ends, each with the weight that is then left. */
  public Seeds seeds(Network network) {
    return SnapSeeds.entering(network, nodes, points);
  }

  /** The places from which the distance to this waypoint is measured. */
  public List<Place> places() {
    List<Place> places = new ArrayList<>();
    points.forEach(point -> places.add(layout.place(point)));
    wholeNodes().forEach(node -> places.add(layout.place(node)));
    return places;
  }

  boolean contains(int node) {
    return IntSets.contains(nodes, node);
  }

  /** Whether the node is one of its own, and has no exact point. */
  boolean containsAllOf(int node) {
    return contains(node) && !hasPointIn(node);
  }

  boolean hasPointInEachNode() {
    return Arrays.stream(nodes).allMatch(this::hasPointIn);
  }

  /** Where a leg from {@code origin} should end in one of the nodes. */
  Snap pointIn(int node, Snap origin) {
    return points.stream()
        .filter(point -> point.node() == node)
        .min(Comparator.comparingDouble(point -> distance(point, origin)))
        .orElseGet(() -> layout.locations().snapToNode(node, layout.place(origin)));
  }

  /** At least one point in each open node, for a search that goes from point to point. */
  List<Snap> openPoints(Network network, Snap origin) {
    List<Snap> open = new ArrayList<>(points);
    wholeNodes().forEach(node -> open.add(pointIn(node, origin)));
    open.removeIf(point -> !network.isOpen(point.node()));
    return open;
  }

  /** Its nodes that have no exact point. */
  public IntStream wholeNodes() {
    return Arrays.stream(nodes).filter(node -> !hasPointIn(node));
  }

  private boolean hasPointIn(int node) {
    return points.stream().anyMatch(point -> point.node() == node);
  }

  /** The straight line between two points, whatever their heights. */
  public static double distance(Snap one, Snap other) {
    double dx = one.x() - other.x();
    double dy = one.y() - other.y();
    return Math.sqrt(dx * dx + dy * dy);
  }
}
