package dev.wayfield.routing.table;

import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.map.turn.GridTurnNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.function.IntConsumer;

/**
 * Fills and repairs tables, and owns the memory that this needs. The general algorithms serve any
 * state network and any seeds. This class alone decides when a fast path takes their place. One
 * thread owns it.
 */
public final class TableBuilder {
  private final CalendarQueue queue = new CalendarQueue();
  private final BackwardDijkstra general = new BackwardDijkstra(queue);
  private final UniformGridDijkstra onUniformGrid = new UniformGridDijkstra(queue);
  private final GridDijkstra onGrid = new GridDijkstra(queue);
  private final GridTurnDijkstra onGridWithTurns = new GridTurnDijkstra(queue);
  private final JunctionDijkstra onGraph = new JunctionDijkstra(queue);
  private final TableRepair generalRepair = new TableRepair(general);
  private final GridTableRepair gridRepair = new GridTableRepair(onGrid);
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

  /** Clears and fills a whole table. Returns about how many states it reached. */
  int build(StateNetwork states, Seeds goals, WeightArray distances) {
    builds++;
    distances.clear(states);
    return fill(states, goals, distances, TableScope.WHOLE_MAP);
  }

  /** As {@link TableAlgorithm#fill}, but it never gives up. */
  int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope scope) {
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
      WeightArray distances,
      int[] touched,
      int maxStates,
      IntConsumer rewritten) {
    repairs++;
    return chooseRepair(states, goals, distances)
        .run(states, goals, distances, touched, maxStates, rewritten);
  }

  private TableAlgorithm choose(StateNetwork states, Seeds goals, TableScope scope) {
    boolean whole = scope == TableScope.WHOLE_MAP;
    if (states instanceof LiveGridNetwork grid && !goals.isWeighted()) {
      if (!whole) {
        return grid.isPlain() ? onUniformGrid : general;
      }
      return UniformCells.serves(grid) ? onUniformGrid : onGrid;
    }
    if (whole && states instanceof GridTurnNetwork) {
      return onGridWithTurns;
    }
    return whole && states.hasPackedArcs() ? onGraph : general;
  }

  private RepairAlgorithm chooseRepair(StateNetwork states, Seeds goals, WeightArray distances) {
    return states instanceof LiveGridNetwork grid
            && !goals.isWeighted()
            && GridDijkstra.serves(grid, distances)
        ? gridRepair
        : generalRepair;
  }
}
