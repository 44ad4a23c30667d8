package dev.wayfield.tools.sim;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A part of a map that is worth closing or slowing.
 *
 * @param description such as "the aisle at 40,12"
 */
record ClosureSite(Area area, String description) {
  private static final int MAX_AISLE_WIDTH = 4;
  private static final int TRIES = 50;

  /** An aisle of a grid, a road of a graph, or else whatever lies at some open place. */
  static ClosureSite choose(Network network, OpenPlaces places, Random random) {
    Layout layout = network.layout();
    for (int tries = 0; tries < TRIES; tries++) {
      int node = places.anyNode(random);
      ClosureSite site =
          layout instanceof GridLayout grid
              ? aisle(network, grid, node)
              : layout instanceof GraphLayout graph ? road(network, graph, node, random) : null;
      if (site != null) {
        return site;
      }
    }
    int node = places.anyNode(random);
    return new ClosureSite(of(layout.place(node)), "the ground at " + name(layout, node));
  }

  static Area of(Place place) {
    return new Area(List.of(place), null, List.of(), List.of(), null, null);
  }

  /** A box that spans an aisle from wall to wall, and extends one cell each way along it. */
  private static @Nullable ClosureSite aisle(Network network, GridLayout grid, int node) {
    for (int across : new int[] {grid.stride(), 1}) {
      int first = last(network, node, -across, MAX_AISLE_WIDTH);
      int last = last(network, node, across, MAX_AISLE_WIDTH);
      if ((last - first) / across < MAX_AISLE_WIDTH) {
        int along = across == 1 ? grid.stride() : 1;
        first = last(network, first, -along, 1);
        last = last(network, last, along, 1);
        var box = new Box(grid.x(first), grid.y(first), grid.x(last), grid.y(last));
        return new ClosureSite(
            new Area(List.of(), box, List.of(), List.of(), grid.floorOf(node), null),
            "the aisle at " + name(grid, node));
      }
    }
    return null;
  }

  /** The last open cell in a direction. A grid has a border of walls, so this stays on it. */
  private static int last(Network network, int node, int offset, int maxSteps) {
    int steps = 0;
    while (steps < maxSteps && network.isOpen(node + (steps + 1) * offset)) {
      steps++;
    }
    return node + steps * offset;
  }

  private static @Nullable ClosureSite road(
      Network network, GraphLayout graph, int node, Random random) {
    var arcs = new ArcBuffer();
    network.arcsFrom(node, arcs);
    if (arcs.count() == 0) {
      return null;
    }
    int index = random.nextInt(arcs.count());
    if (Network.isLink(arcs.id(index))) {
      return null;
    }
    int other = arcs.node(index);
    var there = new EdgeRef(graph.id(node), graph.id(other), null);
    var back = new EdgeRef(graph.id(other), graph.id(node), null);
    boolean twoWay = network.weightOfStep(other, node) < Network.NO_WAY;
    return new ClosureSite(
        new Area(
            List.of(), null, List.of(), twoWay ? List.of(there, back) : List.of(there), null, null),
        "the road from " + there.getFrom() + " to " + there.getTo());
  }

  private static String name(Layout layout, int node) {
    return layout instanceof GraphLayout graph
        ? graph.id(node)
        : String.format(Locale.ROOT, "%.0f,%.0f", layout.x(node), layout.y(node))
            + (layout.hasSeveralFloors() ? "@" + layout.floorOf(node) : "");
  }
}
