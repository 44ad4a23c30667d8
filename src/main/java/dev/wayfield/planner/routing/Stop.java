package dev.wayfield.planner.routing;

import dev.wayfield.events.Place;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a leg may end: a goal or a via, as any of some nodes. */
final class Stop {
  private final Layout layout;
  private final int[] nodes;

  /** The very points meant, where they were given. On a mesh, a node with none ends at its rim. */
  private final List<Spot> spots;

  private final @Nullable String tableGoal;

  Stop(Layout layout, int[] nodes, List<Spot> spots, @Nullable String tableGoal) {
    this.layout = layout;
    this.nodes = nodes;
    this.spots = spots;
    this.tableGoal = tableGoal;
  }

  /** A stop at any of these spots. Only a single one can have a table. */
  static Stop at(Layout layout, List<Spot> spots) {
    if (spots.size() == 1) {
      int node = spots.get(0).node();
      return new Stop(layout, new int[] {node}, spots, TableKey.ofNode(node));
    }
    var nodes = new IntArrayList();
    spots.forEach(spot -> nodes.add(spot.node()));
    return new Stop(layout, IntSets.sortedDistinct(nodes), spots, null);
  }

  /** Sorted. Some may be closed. */
  int[] nodes() {
    return nodes;
  }

  List<Spot> spots() {
    return spots;
  }

  /** The {@link TableKey#goal} of the table that could serve it. */
  @Nullable String tableGoal() {
    return tableGoal;
  }

  boolean isOpen(Network network) {
    for (int node : nodes) {
      if (network.isOpen(node)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a route that ends at this spot has got here. */
  boolean holds(Spot spot) {
    if (layout instanceof MeshLayout mesh) {
      if (spots.stream().anyMatch(own -> isSamePoint(mesh, own, spot))) {
        return true;
      }
      if (spots.stream().anyMatch(own -> own.node() == spot.node())) {
        return false;
      }
    }
    return IntSets.contains(nodes, spot.node());
  }

  /** Whether every point of a node counts, since none was singled out. */
  boolean holdsAllOf(int node) {
    return IntSets.contains(nodes, node) && !hasSpot(node);
  }

  /** Where a route from {@code origin} ends in one of the nodes. */
  Spot spotIn(int node, Spot origin) {
    return spots.stream()
        .filter(spot -> spot.node() == node)
        .min(Comparator.comparingDouble(spot -> distance(spot, origin)))
        .orElseGet(() -> layout.locations().snapToNode(node, layout.place(origin)));
  }

  /** A spot in each open node, for a search that goes from point to point. */
  List<Spot> openSpots(Network network, Spot origin) {
    List<Spot> open = new ArrayList<>(spots);
    Arrays.stream(nodes).filter(node -> !hasSpot(node)).forEach(n -> open.add(spotIn(n, origin)));
    open.removeIf(spot -> !network.isOpen(spot.node()));
    return open;
  }

  /** Whether each node has a very point to end at. */
  boolean isPointed() {
    return Arrays.stream(nodes).allMatch(this::hasSpot);
  }

  /** The places from which nearness to it is measured. */
  List<Place> places() {
    List<Place> places = new ArrayList<>();
    spots.forEach(spot -> places.add(layout.place(spot)));
    Arrays.stream(nodes).filter(node -> !hasSpot(node)).forEach(n -> places.add(layout.place(n)));
    return places;
  }

  private boolean hasSpot(int node) {
    return spots.stream().anyMatch(spot -> spot.node() == node);
  }

  static double distance(Spot one, Spot other) {
    double dx = one.x() - other.x();
    double dy = one.y() - other.y();
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** A point on a border belongs to several polygons, but floors above each other are apart. */
  private static boolean isSamePoint(MeshLayout layout, Spot one, Spot other) {
    Double height = layout.place(one).getZ();
    Double otherHeight = layout.place(other).getZ();
    return distance(one, other) <= layout.mesh().tolerance()
        && (height == null
            || otherHeight == null
            || layout.mesh().isSameFloor(height, otherHeight));
  }
}
