package dev.wayfield.routing.path;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.queue.NodeHeap;
import dev.wayfield.routing.search.SearchTree;
import dev.wayfield.routing.search.SparseSearchTree;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Finds the open nodes that an agent inside a closure can get out to, since a closure keeps agents
 * out but never in. It owns the memory that its searches reuse.
 */
public final class ClosureExits {
  private final SearchTree treeOfNodes = new SearchTree();
  private final SearchTree treeOfStates = new SparseSearchTree();
  private final NodeHeap frontier = new NodeHeap();
  private final ArcBuffer arcs = new ArcBuffer();
  private final WorkMeter meter;

  public ClosureExits(WorkMeter meter) {
    this.meter = meter;
  }

  /** Starts a search, which is valid until the next one starts. */
  public Search search(Network network, Network withoutClosures, Snap start) {
    Seeds first = SnapSeeds.leaving(withoutClosures, start);
    return new Search(network, withoutClosures, start, first, UnaryOperator.identity());
  }

  /** The same for an agent whose turns count. Its exits are states. */
  public Search search(
      Network network, TurnNetwork withoutClosures, Snap start, Approach approach) {
    return new Search(
        network,
        withoutClosures,
        start,
        withoutClosures.leaving(start, approach),
        states -> withoutClosures.nodesOf(start, approach, states).nodes().toIntArray());
  }

  /** Dijkstra's algorithm over the closed nodes. It does not go on from an open one. */
  public final class Search {
    private final Network network;
    private final StateNetwork states;
    private final Network withoutClosures;
    private final Snap start;
    private final UnaryOperator<int[]> nodesOfPath;
    private final SearchTree tree;

    private Search(
        Network network,
        StateNetwork states,
        Snap start,
        Seeds first,
        UnaryOperator<int[]> nodesOfPath) {
      this.network = network;
      this.states = states;
      this.withoutClosures = states.nodes();
      this.start = start;
      this.nodesOfPath = nodesOfPath;
      tree = states instanceof Network ? treeOfNodes : treeOfStates;
      tree.reset(states.stateCount());
      frontier.clear();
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
        int state = frontier.pop();
        if (!tree.settle(state)) {
          continue;
        }
        meter.add(1);
        if (network.isOpen(states.nodeOf(state))) {
          exits.add(state);
          cost = withoutClosures.cost(tree.weight(state));
        } else {
          expand(state);
        }
      }
      return exits.toIntArray();
    }

    /** The paths to the {@link #next} exits, as legs. */
    List<Leg> nextLegs(Function<int[], Leg> shape) {
      return Arrays.stream(next()).mapToObj(this::pathTo).map(shape).toList();
    }

    /** The node of one of the {@link #next} exits. */
    public int nodeOf(int exit) {
      return states.nodeOf(exit);
    }

    /** The weight of the way to one of the {@link #next} exits. */
    public long weightTo(int exit) {
      return tree.weight(exit);
    }

    int[] pathTo(int exit) {
      return nodesOfPath.apply(tree.pathTo(exit));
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

    private void expand(int state) {
      states.arcsFrom(state, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long weight = tree.weight(state) + arcs.weight(i);
        if (tree.improve(arcs.node(i), weight, state)) {
          frontier.add(arcs.node(i), weight, 0);
        }
      }
    }
  }
}
