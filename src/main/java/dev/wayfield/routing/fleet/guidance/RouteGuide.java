package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Keeps a member to its own route, and leads it back there if it is pushed off. It needs no table:
 * a small search spreads from the route's next nodes.
 */
public final class RouteGuide implements Guide {
  /** How many nodes of a route it needs. */
  public static final int NODES_AHEAD = 10;

  private static final int MOST_SETTLED = 120;

  private final Network network;
  private final int[] route;
  private final ArcBuffer arcs = new ArcBuffer();

  /** To the last of the route's nodes, joining the route anywhere. Filled in on first use. */
  private final Int2LongMap distances = new Int2LongOpenHashMap();

  /** The weight that {@link #STEP} stands for: the mean of the route's steps. */
  private long step = 1;

  /**
   * @param route the next nodes of its route, at least one
   */
  public RouteGuide(Network network, int[] route) {
    this.network = network;
    this.route = route;
    distances.defaultReturnValue(Network.NO_WAY);
  }

  @Override
  public void choices(int node, Choices choices) {
    long here = distance(node);
    int index = ArrayUtils.indexOf(route, node);
    int onward = index >= 0 && index + 1 < route.length ? route[index + 1] : -1;
    choices.clear(node, index == route.length - 1 ? 0 : STEP);
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int next = arcs.node(i);
      long regret =
          Math.round(STEP * (double) (arcs.weight(i) + distance(next) - here) / (double) step);
      // A way that looks as good as the route may have turns that make it worse, or illegal.
      if (next != node) {
        choices.add(
            next,
            next == onward ? 0 : Math.max(index >= 0 || here == Network.NO_WAY ? 1 : 0, regret));
      }
    }
  }

  @Override
  public boolean isNearer(int node, int than) {
    return distance(node) < distance(than);
  }

  private long distance(int node) {
    if (distances.isEmpty()) {
      spread();
    }
    return distances.get(node);
  }

  private void spread() {
    long left = 0;
    for (int i = route.length - 1; i >= 0; i--) {
      long weight = i + 1 < route.length ? network.weight(route[i], route[i + 1]) : 0;
      left += weight == Network.NO_WAY ? network.longStride() : weight;
      distances.put(route[i], left);
    }
    step = route.length > 1 ? Math.max(1, left / (route.length - 1)) : network.longStride();
    // Nodes are taken nearest to the route first, so that the search covers both its sides evenly.
    IntArrayList found = new IntArrayList(route);
    for (int i = 0; i < found.size() && i < MOST_SETTLED; i++) {
      int node = found.getInt(i);
      network.arcsInto(node, arcs);
      for (int arc = 0; arc < arcs.count(); arc++) {
        int before = arcs.node(arc);
        long through = distances.get(node) + arcs.weight(arc);
        if (through < distances.get(before) && !ArrayUtils.contains(route, before)) {
          distances.put(before, through);
          found.add(before);
        }
      }
    }
  }
}
