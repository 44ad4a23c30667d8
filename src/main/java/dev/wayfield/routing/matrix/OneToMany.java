package dev.wayfield.routing.matrix;

import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.DijkstraSweep;
import dev.wayfield.routing.search.SearchMemory;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Finds the weights between one place and many on a grid or a graph, and owns the memory for that.
 * This class alone chooses how. One thread owns it.
 *
 * <p>The work that it counts decides at which entry an answer comes. On a graph that is always the
 * work of a whole search.
 */
public final class OneToMany {
  /** On a grid, a search gives way to a table once it has taken this share of that one's work. */
  private static final int SEARCH_SHARE_OF_TABLE = 4;

  private final SearchMemory dense = new SearchMemory();
  private final SearchMemory sparse = dense.sparse();
  private final TableBuilder tables = new TableBuilder();
  private final WorkMeter meter;
  private final LongSupplier maxTableBytes;

  /** {@code maxTableBytes} bounds a table that is built for one line and then dropped. */
  public OneToMany(WorkMeter meter, LongSupplier maxTableBytes) {
    this.meter = meter;
    this.maxTableBytes = maxTableBytes;
  }

  /**
   * Whether a matrix is best searched from its goals. The smaller side is best, except on a grid
   * whose quick loops serve only one direction.
   */
  public boolean prefersBackwards(StateNetwork states, int starts, int goals) {
    if (hasQuickTable(states, true) && !hasQuickTable(states, false)) {
      return goals * DistanceTable.expectedWork(states) <= (long) starts * states.stateCount();
    }
    return goals <= starts;
  }

  /**
   * Whether a line may take far longer than a table would. It then needs a {@link #sweep} in steps.
   */
  public boolean needsSteps(StateNetwork states, boolean backwards) {
    return states.nodes() instanceof GridNetwork && !hasQuickTable(states, backwards);
  }

  /** A search with memory of its own. Its caller counts its work. */
  public static LineSweep sweep(StateNetwork states, Seeds one, boolean backwards, long limit) {
    return new LineSweep(
        new DijkstraSweep(states, one, backwards, limit, new SearchMemory().sparse()));
  }

  /**
   * The weight from {@code one} to each of {@code many}, or {@code backwards} from each to it. With
   * no route up to the limit, it is {@link Network#NO_WAY} or any weight above the limit. The line
   * must not be one that {@link #needsSteps}.
   */
  public long[] weights(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    return states.nodes() instanceof GridNetwork
        ? onGrid(states, one, many, backwards, limit)
        : onGraph(states, one, many, backwards, limit);
  }

  private long[] onGraph(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    meter.add(DistanceTable.expectedWork(states));
    var sweep =
        new LineSweep(new DijkstraSweep(states, one, backwards, limit, dense).skippingChains());
    sweep.findAll(many, Long.MAX_VALUE);
    return sweep.weights(many);
  }

  private long[] onGrid(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    long tableWork = DistanceTable.expectedWork(states);
    var sweep = new LineSweep(new DijkstraSweep(states, one, backwards, limit, sparse));
    boolean found = sweep.findAll(many, tableWork / SEARCH_SHARE_OF_TABLE);
    meter.add(sweep.expanded());
    if (found) {
      return sweep.weights(many);
    }
    meter.add(tableWork);
    var table = new DistanceTable(states, one, tables);
    return many.stream().mapToLong(place -> place.lightestBy(table::weightFrom)).toArray();
  }

  /** Tables are built backwards. On a plain grid, a way back weighs as much as the way there. */
  private boolean hasQuickTable(StateNetwork states, boolean backwards) {
    return states.nodes() instanceof GridNetwork
        && (backwards || (states instanceof GridNetwork grid && grid.isPlain()))
        && (long) Integer.BYTES * states.stateCount() <= maxTableBytes.getAsLong();
  }
}
