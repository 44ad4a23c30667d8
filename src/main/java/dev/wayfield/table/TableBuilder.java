package dev.wayfield.table;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridMoves;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/** Fills and repairs tables, and owns the memory that this needs. One thread owns it. */
public final class TableBuilder {
  private final UniformFlood uniformFlood = new UniformFlood();
  private final RadixQueue queue = new RadixQueue();
  private final Arcs arcs = new Arcs();
  private final IntArrayList suspects = new IntArrayList();
  private final IntArrayList unsettled = new IntArrayList();
  private long builds;
  private long repairs;

  /** How many whole tables it has built. No answer may depend on this. */
  public long builds() {
    return builds;
  }

  /** How many times it has repaired a table. No answer may depend on this. */
  public long repairs() {
    return repairs;
  }

  /** Whether the quick flood serves this network. */
  static boolean isUniformGrid(Network network) {
    return network instanceof GridNetwork && network.isUniform();
  }

  /** Fills a whole table, and says about how many nodes it reached. */
  int build(Network network, int[] goals, Distances distances) {
    builds++;
    distances.clear(network);
    return flood(network, goals, distances, Extent.ALL);
  }

  /** Spreads from the open goals into distances that are all unreached. */
  int flood(Network network, int[] goals, Distances distances, Extent extent) {
    if (isUniformGrid(network)) {
      if (!distances.isNarrow(network.cheapestFactor())) {
        distances.clear(network);
      }
      int settled = uniformFlood.run((GridNetwork) network, goals, distances.narrow(), extent);
      if (settled != UniformFlood.OVERFLOW) {
        return settled;
      }
      distances.clear(network);
    }
    queue.reset(network.lightestArc());
    for (int goal : goals) {
      if (network.isOpen(goal)) {
        lower(goal, 0, distances, extent);
      }
    }
    return settle(network, distances, extent);
  }

  /**
   * Makes a table right again after the arcs at some nodes changed, in the manner of Ramalingam and
   * Reps (1996). It first forgets every weight that no route bears out any more. What is left can
   * only be too high, so Dijkstra's algorithm from the nodes concerned finishes the job.
   *
   * @param rewritten hears of every node whose weight fell, and of some others
   * @return false if it gave up at {@code maxNodes}, and the table is in ruins
   */
  boolean repair(
      Network network,
      int[] goals,
      Distances distances,
      int[] touched,
      int maxNodes,
      IntConsumer rewritten) {
    repairs++;
    if (!forgetUnsupported(network, goals, distances, touched, maxNodes)) {
      return false;
    }
    var extent = new RepairExtent(maxNodes, rewritten);
    queue.reset(network.lightestArc());
    for (int i = 0; i < unsettled.size(); i++) {
      int node = unsettled.getInt(i);
      long best = bestWayOut(network, goals, distances, node);
      if (best < distances.get(node)) {
        lower(node, best, distances, extent);
      }
    }
    return settle(network, distances, extent) <= maxNodes;
  }

  /** Leaves in {@link #unsettled} the forgotten nodes, and touched ones with a better way out. */
  private boolean forgetUnsupported(
      Network network, int[] goals, Distances distances, int[] touched, int maxNodes) {
    unsettled.clear();
    suspects.clear();
    suspects.addElements(0, touched);
    // Weights are positive, so support runs downhill and no two nodes can vouch for each other.
    for (int next = 0; next < suspects.size(); next++) {
      int node = suspects.getInt(next);
      long weight = distances.get(node);
      if (weight == Network.NO_WAY && next >= touched.length) {
        continue;
      }
      long best = bestWayOut(network, goals, distances, node);
      if (best != weight) {
        unsettled.add(node);
      }
      if (best > weight) {
        distances.forget(node);
        suspectThoseLeaningOn(network, distances, node, weight);
      }
      if (unsettled.size() > maxNodes) {
        return false;
      }
    }
    return true;
  }

  private void suspectThoseLeaningOn(Network network, Distances distances, int node, long weight) {
    network.arcsInto(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      long theirs = distances.get(arcs.node(i));
      if (theirs >= weight + arcs.weight(i) && theirs < Network.NO_WAY) {
        suspects.add(arcs.node(i));
      }
    }
  }

  private long bestWayOut(Network network, int[] goals, Distances distances, int node) {
    if (IntSets.contains(goals, node) && network.isOpen(node)) {
      return 0;
    }
    if (network instanceof GridNetwork grid) {
      return bestStepOut(grid, distances, node);
    }
    long best = Network.NO_WAY;
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      best = Math.min(best, arcs.weight(i) + distances.get(arcs.node(i)));
    }
    return best;
  }

  /** The same for a grid, with no list of arcs: most repairs do little else than this. */
  private static long bestStepOut(GridNetwork network, Distances distances, int cell) {
    GridLayout grid = network.layout();
    long best = Network.NO_WAY;
    for (int steps = grid.moves().steps(network.exits(cell)); steps != 0; steps &= steps - 1) {
      int direction = Integer.numberOfTrailingZeros(steps);
      int next = cell + grid.offset(direction);
      long step = (long) GridMoves.weight(direction) * network.factor(next);
      best = Math.min(best, step + distances.get(next));
    }
    return best;
  }

  /** Dijkstra's algorithm, backwards along the arcs, from the nodes in the queue. */
  private int settle(Network network, Distances distances, Extent extent) {
    int settled = 0;
    while (!queue.isEmpty()) {
      int node = queue.pop();
      long weight = queue.poppedWeight();
      if (weight != distances.get(node)) {
        continue;
      }
      if (extent.isReached(queue.horizon(), ++settled)) {
        break;
      }
      network.arcsInto(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long viaNode = weight + arcs.weight(i);
        if (viaNode < distances.get(arcs.node(i))) {
          lower(arcs.node(i), viaNode, distances, extent);
        }
      }
    }
    return settled;
  }

  private void lower(int node, long weight, Distances distances, Extent extent) {
    distances.set(node, weight);
    queue.add(node, weight);
    extent.wrote(node);
  }

  private record RepairExtent(int maxNodes, IntConsumer rewritten) implements Extent {
    @Override
    public boolean isReached(long horizon, int settled) {
      return settled > maxNodes;
    }

    @Override
    public void wrote(int node) {
      rewritten.accept(node);
    }

    @Override
    public boolean listens() {
      return true;
    }
  }
}
