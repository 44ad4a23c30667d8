package dev.wayfield.routing.path;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.queue.NodeHeap;
import dev.wayfield.routing.search.SearchTree;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the open nodes that an agent inside a closure can get out to, since a closure keeps agents
 * out but never in. It owns the memory that its searches reuse.
 */
public final class ClosureExits {
  private final SearchTree tree = new SearchTree();
  private final NodeHeap frontier = new NodeHeap();
  private final ArcBuffer arcs = new ArcBuffer();
  private final WorkMeter meter;

  public ClosureExits(WorkMeter meter) {
    this.meter = meter;
  }

  /** Starts a search, which is valid until the next one starts. */
  public Search search(Network network, Network withoutClosures, Snap start) {
    return new Search(network, withoutClosures, start);
  }

  /** Dijkstra's algorithm over the closed nodes. It does not go on from an open one. */
  public final class Search {
    private final Network network;
    private final Network withoutClosures;
    private final Snap start;

    private Search(Network network, Network withoutClosures, Snap start) {
      this.network = network;
      this.withoutClosures = withoutClosures;
      this.start = start;
      tree.reset(withoutClosures.nodeCount());
      frontier.clear();
      Seeds first = SnapSeeds.leaving(withoutClosures, start);
      for (int i = 0; i < first.count(); i++) {
        tree.improve(first.state(i), first.weight(i), first.state(i));
        frontier.add(first.state(i), first.weight(i), 0);
      }
    }

    /** The next exits that all cost the same; none when there are no more. */
    public int[] next() {
      var exits = new IntArrayList();
      double cost = Double.POSITIVE_INFINITY;
      while (!frontier.isEmpty() && withoutClosures.cost(frontier.firstKey()) <= cost) {
        int node = frontier.pop();
        if (!tree.settle(node)) {
          continue;
        }
        meter.add(1);
        if (network.isOpen(node)) {
          exits.add(node);
          cost = withoutClosures.cost(tree.weight(node));
        } else {
          expand(node);
        }
      }
      return exits.toIntArray();
    }

    /** The paths to the {@link #next} exits, as legs. */
    List<Leg> nextLegs(Function<int[], Leg> shape) {
      return Arrays.stream(next()).mapToObj(this::pathTo).map(shape).toList();
    }

    int[] pathTo(int exit) {
      return tree.pathTo(exit);
    }

    Network network() {
      return network;
    }

    public Network withoutClosures() {
      return withoutClosures;
    }

    public Snap start() {
      return start;
    }

    private void expand(int node) {
      withoutClosures.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long weight = tree.weight(node) + arcs.weight(i);
        if (tree.improve(arcs.node(i), weight, node)) {
          frontier.add(arcs.node(i), weight, 0);
        }
      }
    }
  }
}
