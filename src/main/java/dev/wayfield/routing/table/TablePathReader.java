package dev.wayfield.routing.table;

import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.PackedArcs;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/**
 * Reads a path from a table by following falling weights. On a grid it keeps its direction while it
 * can, so that paths are straight.
 */
final class TablePathReader {
  private TablePathReader() {}

  /**
   * Extends a path whose last state is reached, up to a weight of 0 or a state to {@code stop} at.
   */
  static void extend(
      IntArrayList path, StateNetwork network, WeightArray distances, IntPredicate stop) {
    if (network instanceof TurnNetwork
        && network.hasPackedArcs()
        && network.nodes().links().isEmpty()) {
      extend(path, network.packedArcs(false), distances, stop);
      return;
    }
    var arcs = new ArcBuffer();
    int state = path.topInt();
    while (distances.get(state) > 0 && !stop.test(state)) {
      int next = firstStepDown(network, distances, state, arcs);
      path.add(next);
      if (network instanceof GridNetwork grid && grid.layout().direction(next - state) >= 0) {
        keepStraight(path, grid, distances, grid.layout().direction(next - state), stop);
      }
      state = path.topInt();
    }
  }

  /** The same path, without working out each state's turns again. */
  private static void extend(
      IntArrayList path, PackedArcs arcs, WeightArray distances, IntPredicate stop) {
    for (int state = path.topInt();
        distances.get(state) > 0 && !stop.test(state);
        state = path.topInt()) {
      int slot = arcs.firstSlot(state);
      int end = arcs.firstSlot(state + 1);
      while (slot < end
          && arcs.weight(slot) + distances.get(arcs.farEnd(slot)) != distances.get(state)) {
        slot++;
      }
      if (slot == end) {
        throw new IllegalStateException("the table has no way down from state " + state);
      }
      path.add(arcs.farEnd(slot));
    }
  }

  static boolean isStepDown(Network network, WeightArray distances, int from, int to) {
    long step = network.weight(from, to);
    return step < Network.NO_WAY && step + distances.get(to) == distances.get(from);
  }

  private static int firstStepDown(
      StateNetwork network, WeightArray distances, int state, ArcBuffer arcs) {
    long weight = distances.get(state);
    network.arcsFrom(state, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.weight(i) + distances.get(arcs.node(i)) == weight) {
        return arcs.node(i);
      }
    }
    throw new IllegalStateException("the table has no way down from state " + state);
  }

  private static void keepStraight(
      IntArrayList path,
      GridNetwork grid,
      WeightArray distances,
      int direction,
      IntPredicate stop) {
    int offset = grid.layout().offset(direction);
    long length = GridMoves.weight(direction);
    int state = path.topInt();
    long weight = distances.get(state);
    while (!stop.test(state) && (grid.exits(state) >> direction & 1) != 0) {
      state += offset;
      weight -= length * grid.factor(state);
      if (weight != distances.get(state)) {
        return;
      }
      path.add(state);
    }
  }
}
