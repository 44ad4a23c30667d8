package dev.wayfield.routing.search.heuristic;

import dev.wayfield.map.Factors;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.queue.NodeHeap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Picks landmarks on a base network, each as far as possible from the earlier ones, and measures
 * the distances to and from them.
 *
 * <p>Distances fit four bytes. Each arc is rounded down to a coarser unit, and whatever is too far
 * or cut off counts as {@link #FAR}. Neither can make two distances differ by more than the route
 * between their nodes weighs, which is all that a bound needs.
 */
final class LandmarkSelector {
  private static final int FAR = 1 << 30;

  /** The unit is coarse enough to measure this many times the distance to the median node. */
  private static final int HEADROOM = 64;

  private static final int ORIGINS_TRIED = 8;

  /** The distances between one node and all others. */
  final class Distances {
    private final long[] to;
    private final long[] from;

    private Distances(int node, long inUnit) {
      to = dijkstra(node, inUnit, true);
      from = base.layout().isTwoWay() ? to : dijkstra(node, inUnit, false);
    }

    int to(int node) {
      return (int) Math.min(to[node], FAR);
    }

    int from(int node) {
      return (int) Math.min(from[node], FAR);
    }

    /** -1 for a node that has no route there or none back. */
    private long roundTrip(int node) {
      return Math.max(to[node], from[node]) < Network.NO_WAY ? to[node] + from[node] : -1;
    }

    private long[] roundTrips() {
      long[] all = new long[to.length];
      Arrays.setAll(all, this::roundTrip);
      return all;
    }
  }

  private final Network base;
  private final NodeHeap frontier = new NodeHeap();
  private final ArcBuffer arcs = new ArcBuffer();
  private final long unit;

  /** Each node's round trip to the nearest landmark; before the first, to the origin. */
  private final long[] remoteness;

  private boolean anyPicked;

  LandmarkSelector(Network base) {
    this.base = base;
    remoteness = roundTripsInLargeComponent();
    long[] sorted = Arrays.stream(remoteness).filter(trip -> trip >= 0).sorted().toArray();
    unit = 1 + (sorted.length == 0 ? 0 : sorted[sorted.length / 2] / (FAR / HEADROOM));
  }

  /** The weight of one unit of distance, at a factor of one hundredth. */
  long unit() {
    return unit;
  }

  Distances nextLandmark() {
    int remotest = 0;
    for (int node = 1; node < remoteness.length; node++) {
      remotest = remoteness[node] > remoteness[remotest] ? node : remotest;
    }
    var distances = new Distances(remotest, unit);
    for (int node = 0; node < remoteness.length; node++) {
      long trip = distances.roundTrip(node);
      remoteness[node] = anyPicked ? Math.min(remoteness[node], trip) : trip;
    }
    anyPicked = true;
    return distances;
  }

  /** Landmarks help only in their own component, so a few origins are tried for the largest. */
  private long[] roundTripsInLargeComponent() {
    var open = new IntArrayList();
    for (int node = 0; node < base.nodeCount(); node++) {
      if (base.isOpen(node)) {
        open.add(node);
      }
    }
    long[] best = new long[base.nodeCount()];
    long bestSize = 0;
    for (int i = 0; i < ORIGINS_TRIED && 2 * bestSize < open.size(); i++) {
      int origin = open.getInt((2 * i + 1) * open.size() / (2 * ORIGINS_TRIED));
      long[] trips = new Distances(origin, 1).roundTrips();
      long size = Arrays.stream(trips).filter(trip -> trip >= 0).count();
      if (size > bestSize) {
        best = trips;
        bestSize = size;
      }
    }
    return best;
  }

  private long[] dijkstra(int root, long inUnit, boolean backwards) {
    long[] distances = new long[base.nodeCount()];
    Arrays.fill(distances, Network.NO_WAY);
    distances[root] = 0;
    frontier.add(root, 0, 0);
    while (!frontier.isEmpty()) {
      long distance = frontier.firstKey();
      int node = frontier.pop();
      if (distance > distances[node]) {
        continue;
      }
      base.arcsAt(node, backwards, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long viaNode = distance + arcs.weight(i) / (Factors.ONE * inUnit);
        if (viaNode < distances[arcs.node(i)]) {
          distances[arcs.node(i)] = viaNode;
          frontier.add(arcs.node(i), viaNode, 0);
        }
      }
    }
    return distances;
  }
}
