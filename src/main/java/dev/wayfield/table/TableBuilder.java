package dev.wayfield.table;

import dev.wayfield.map.FlatArcs;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.Network;
import dev.wayfield.queue.CalendarQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * Fills and repairs tables, each with the quickest loop that serves its map, and owns the memory
 * that this needs. One thread owns it.
 */
public final class TableBuilder {
  private final CalendarQueue queue = new CalendarQueue();
  private final UniformFlood uniformFlood = new UniformFlood();
  private final GridFlood gridFlood = new GridFlood(queue);
  private final RoadFlood roadFlood = new RoadFlood(queue);
  private final PlainFlood plainFlood = new PlainFlood(queue);
  private final Repair repair = new Repair(plainFlood);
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
    if (FlatArcs.serves(network)) {
      return roadFlood.run(network, goals, distances.wide());
    }
    if (network instanceof GridNetwork grid && !grid.isUniform()) {
      int settled = floodWeighted(grid, goals, distances);
      if (settled != GridFlood.GAVE_UP) {
        return settled;
      }
      distances.clear(network);
    }
    return flood(network, goals, distances, Extent.ALL);
  }

  private int floodWeighted(GridNetwork grid, int[] goals, Distances distances) {
    gridFlood.begin(grid, distances, 0);
    for (int goal : goals) {
      if (grid.isOpen(goal)) {
        distances.set(goal, 0);
        gridFlood.seed(goal, 0);
      }
    }
    return gridFlood.spread(grid, distances, Integer.MAX_VALUE, cell -> {});
  }

  /** Spreads from the open goals into distances that are all unreached. */
  int flood(Network network, int[] goals, Distances distances, Extent extent) {
    if (isUniformGrid(network)) {
      if (!distances.isNarrow() || distances.unit() != network.cheapestFactor()) {
        distances.clear(network);
      }
      int settled = uniformFlood.run((GridNetwork) network, goals, distances.narrow(), extent);
      if (settled != UniformFlood.OVERFLOW) {
        return settled;
      }
      distances.clear(network);
    }
    plainFlood.begin(network);
    for (int goal : goals) {
      if (network.isOpen(goal)) {
        plainFlood.lower(goal, 0, distances, extent);
      }
    }
    return plainFlood.spread(network, distances, extent);
  }

  /** See {@link Repair#run}. */
  boolean repair(
      Network network,
      int[] goals,
      Distances distances,
      int[] touched,
      int maxNodes,
      IntConsumer rewritten) {
    repairs++;
    if (!(network instanceof GridNetwork grid && GridFlood.serves(grid, distances))) {
      return repair.run(network, goals, distances, touched, maxNodes, rewritten);
    }
    var onGrid = new GridRepair(grid, goals, distances);
    unsettled.clear();
    suspects.clear();
    suspects.addElements(0, touched);
    if (!onGrid.forgetUnsupported(suspects, unsettled, maxNodes)) {
      return false;
    }
    suspects.clear();
    // Once the forgetting is paid for, finishing beats a rebuild. Some cells are settled twice.
    int maxSettled = Math.max(maxNodes, 2 * unsettled.size());
    return onGrid.settle(unsettled, suspects, gridFlood, maxSettled, rewritten);
  }
}
