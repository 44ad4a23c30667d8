package dev.wayfield.routing.table;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * Repairs a table on any state network, after Ramalingam and Reps (1996). It first invalidates each
 * state whose shortest path used a changed arc. The remaining weights can only be too high, so
 * Dijkstra's algorithm from the affected states finishes the repair.
 */
final class TableRepair implements RepairAlgorithm {
  private final BackwardDijkstra dijkstra;
  private final ArcBuffer arcs = new ArcBuffer();
  private final IntArrayList toCheck = new IntArrayList();
  private final IntArrayList unsettled = new IntArrayList();

  TableRepair(BackwardDijkstra dijkstra) {
    this.dijkstra = dijkstra;
  }

  @Override
  public boolean run(
      StateNetwork states,
      Seeds goals,
      WeightArray distances,
      int[] touched,
      int maxStates,
      IntConsumer rewritten) {
    if (!invalidate(states, goals, distances, touched, maxStates)) {
      return false;
    }
    var scope = new RepairScope(maxStates, rewritten);
    dijkstra.begin(states);
    for (int i = 0; i < unsettled.size(); i++) {
      int state = unsettled.getInt(i);
      long best = bestWeight(states, goals, distances, state);
      if (best < distances.get(state)) {
        dijkstra.lower(state, best, distances, scope);
      }
    }
    return dijkstra.settle(states, distances, scope) <= maxStates;
  }

  /** Lists in {@link #unsettled} the states that it invalidated, and those that can be lowered. */
  private boolean invalidate(
      StateNetwork states, Seeds goals, WeightArray distances, int[] touched, int maxStates) {
    unsettled.clear();
    toCheck.clear();
    toCheck.addElements(0, touched);
    // Arc weights are positive, so two states can never justify each other's weight.
    for (int next = 0; next < toCheck.size(); next++) {
      int state = toCheck.getInt(next);
      long weight = distances.get(state);
      if (weight == Network.NO_WAY && next >= touched.length) {
        continue;
      }
      long best = bestWeight(states, goals, distances, state);
      if (best != weight) {
        unsettled.add(state);
      }
      if (best > weight) {
        distances.invalidate(state);
        addDependents(states, distances, state, weight);
      }
      if (unsettled.size() > maxStates) {
        return false;
      }
    }
    return true;
  }

  private void addDependents(StateNetwork states, WeightArray distances, int state, long weight) {
    states.arcsInto(state, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      long predecessor = distances.get(arcs.node(i));
      if (predecessor >= weight + arcs.weight(i) && predecessor < Network.NO_WAY) {
        toCheck.add(arcs.node(i));
      }
    }
  }

  /** The weight that a state should have, given its seed and the weights of its successors. */
  private long bestWeight(StateNetwork states, Seeds goals, WeightArray distances, int state) {
    long best =
        goals.contains(state) && states.isOpen(state) ? goals.weightOf(state) : Network.NO_WAY;
    states.arcsFrom(state, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      best = Math.min(best, arcs.weight(i) + distances.get(arcs.node(i)));
    }
    return best;
  }

  private record RepairScope(int maxStates, IntConsumer rewritten) implements TableScope {
    @Override
    public boolean shouldStop(long horizon, int settled) {
      return settled > maxStates;
    }

    @Override
    public void onWrite(int state) {
      rewritten.accept(state);
    }

    @Override
    public boolean wantsWrites() {
      return true;
    }
  }
}
