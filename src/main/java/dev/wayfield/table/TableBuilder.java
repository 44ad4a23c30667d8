package dev.wayfield.table;

import dev.wayfield.map.FlatArcs;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.Network;
import dev.wayfield.map.Seeds;
import dev.wayfield.map.StateNetwork;
import dev.wayfield.queue.CalendarQueue;
import java.util.function.IntConsumer;

/**
 * Fills and repairs tables, and owns the memory that this needs. The general algorithms serve any
 * state network and any seeds. This class alone decides when a fast path takes their place. One
 * thread owns it.
 */
public final class TableBuilder {
  private final CalendarQueue queue = new CalendarQueue();
  private final PlainFlood general = new PlainFlood(queue);
  private final UniformFlood onUniformGrid = new UniformFlood();
  private final GridFlood onGrid = new GridFlood(queue);
  private final RoadFlood onGraph = new RoadFlood(queue);
  private final Repair generalRepair = new Repair(general);
  private final GridRepair gridRepair = new GridRepair(onGrid);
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

  static boolean isUniformGrid(StateNetwork states) {
    return states instanceof GridNetwork grid && grid.isUniform();
  }

  /** Clears and fills a whole table. Returns about how many states it reached. */
  int build(StateNetwork states, Seeds goals, Distances distances) {
    builds++;
    distances.clear(states);
    return fill(states, goals, distances, Extent.WHOLE_MAP);
  }

  /** As {@link TableAlgorithm#fill}, but it never gives up. */
  int fill(StateNetwork states, Seeds goals, Distances distances, Extent scope) {
    int settled = choose(states, goals, scope).fill(states, goals, distances, scope);
    if (settled != TableAlgorithm.GAVE_UP) {
      return settled;
    }
    distances.clear(states);
    return general.fill(states, goals, distances, scope);
  }

  /** See {@link RepairAlgorithm#run}. */
  boolean repair(
      StateNetwork states,
      Seeds goals,
      Distances distances,
      int[] touched,
      int maxStates,
      IntConsumer rewritten) {
    repairs++;
    return chooseRepair(states, goals, distances)
        .run(states, goals, distances, touched, maxStates, rewritten);
  }

  private TableAlgorithm choose(StateNetwork states, Seeds goals, Extent scope) {
    boolean whole = scope == Extent.WHOLE_MAP;
    if (states instanceof GridNetwork grid && !goals.isWeighted()) {
      return grid.isUniform() ? onUniformGrid : whole ? onGrid : general;
    }
    return whole && states instanceof Network network && FlatArcs.serves(network)
        ? onGraph
        : general;
  }

  private RepairAlgorithm chooseRepair(StateNetwork states, Seeds goals, Distances distances) {
    return states instanceof GridNetwork grid
            && !goals.isWeighted()
            && GridFlood.serves(grid, distances)
        ? gridRepair
        : generalRepair;
  }
}
