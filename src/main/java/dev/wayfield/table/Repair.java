package dev.wayfield.table;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * Makes a table right again after the arcs at some nodes changed, in the manner of Ramalingam and
 * Reps (1996). It first forgets every weight that no route bears out any more. What is left can
 * only be too high, so Dijkstra's algorithm from the nodes concerned finishes the job.
 */
final class Repair {
  private final PlainFlood flood;
  private final Arcs arcs = new Arcs();
  private final IntArrayList suspects = new IntArrayList();
  private final IntArrayList unsettled = new IntArrayList();

  Repair(PlainFlood flood) {
    this.flood = flood;
  }

  /**
   * Repairs round the touched nodes.
   *
   * @param rewritten hears of every node whose weight fell, and of some others
   * @return false if it gave up at {@code maxNodes}, and the table is in ruins
   */
  boolean run(
      Network network,
      int[] goals,
      Distances distances,
      int[] touched,
      int maxNodes,
      IntConsumer rewritten) {
    if (!forgetUnsupported(network, goals, distances, touched, maxNodes)) {
      return false;
    }
    var extent = new RepairExtent(maxNodes, rewritten);
    flood.begin(network);
    for (int i = 0; i < unsettled.size(); i++) {
      int node = unsettled.getInt(i);
      long best = bestWayOut(network, goals, distances, node);
      if (best < distances.get(node)) {
        flood.lower(node, best, distances, extent);
      }
    }
    return flood.spread(network, distances, extent) <= maxNodes;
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
    long best = Network.NO_WAY;
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      best = Math.min(best, arcs.weight(i) + distances.get(arcs.node(i)));
    }
    return best;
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
