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
import java.util.Optional;
import java.util.function.IntToLongFunction;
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

  private static final int MIN_STATES_BETWEEN_CHECKS = 16;

  private final SearchMemory dense = new SearchMemory();
  private final SearchMemory sparse = dense.sparse();
  private final TableBuilder tables = new TableBuilder();
  private final WorkMeter meter;
  private final LongSupplier maxTableBytes;
  private final LongSupplier maxGridStates;

  /**
   * @param maxTableBytes bounds a table that is built for one line and then dropped
   * @param maxGridStates bounds a search of a grid that no such table can replace
   */
  public OneToMany(WorkMeter meter, LongSupplier maxTableBytes, LongSupplier maxGridStates) {
    this.meter = meter;
    this.maxGridStates = maxGridStates;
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
   * The weight from {@code one} to each of {@code many}, or {@code backwards} from each to it. With
   * no route up to the limit, it is {@link Network#NO_WAY} or any weight above the limit.
   *
   * @return empty if the search is too large for one step
   */
  public Optional<long[]> weights(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    return states.nodes() instanceof GridNetwork
        ? onGrid(states, one, many, backwards, limit)
        : Optional.of(onGraph(states, one, many, backwards, limit));
  }

  private long[] onGraph(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    meter.add(DistanceTable.expectedWork(states));
    var sweep = new DijkstraSweep(states, one, backwards, limit, dense).skippingChains();
    findAll(sweep, many, Long.MAX_VALUE);
    return read(many, sweep::weight);
  }

  private Optional<long[]> onGrid(
      StateNetwork states, Seeds one, List<Seeds> many, boolean backwards, long limit) {
    boolean hasTable = hasQuickTable(states, backwards);
    long tableWork = DistanceTable.expectedWork(states);
    long maxStates = hasTable ? tableWork / SEARCH_SHARE_OF_TABLE : maxGridStates.getAsLong();
    var sweep = new DijkstraSweep(states, one, backwards, limit, sparse);
    long expanded = findAll(sweep, many, maxStates);
    meter.add(expanded);
    if (expanded <= maxStates) {
      return Optional.of(read(many, sweep::weight));
    }
    if (!hasTable) {
      return Optional.empty();
    }
    meter.add(tableWork);
    return Optional.of(read(many, new DistanceTable(states, one, tables)::weightFrom));
  }

  /** Tables are built backwards. On a plain grid, a way back weighs as much as the way there. */
  private boolean hasQuickTable(StateNetwork states, boolean backwards) {
    return states.nodes() instanceof GridNetwork
        && (backwards || (states instanceof GridNetwork grid && grid.isPlain()))
        && (long) Integer.BYTES * states.stateCount() <= maxTableBytes.getAsLong();
  }

  /**
   * Sweeps until the weights of all places are final. Returns how many states it expanded, which is
   * above {@code maxStates} if it gave up.
   */
  private static long findAll(DijkstraSweep sweep, List<Seeds> places, long maxStates) {
    long expanded = 0;
    for (Seeds place : places) {
      // A check reads every seed, so a large goal is checked less often.
      int batch = Math.max(MIN_STATES_BETWEEN_CHECKS, place.count());
      while (place.count() > 0 && place.lightestBy(sweep::weight) > sweep.horizon()) {
        for (int i = 0; i < batch && sweep.next() != DijkstraSweep.DONE; i++) {
          expanded++;
        }
        if (expanded > maxStates) {
          return expanded;
        }
      }
    }
    return expanded;
  }

  private static long[] read(List<Seeds> places, IntToLongFunction weightOfState) {
    return places.stream().mapToLong(place -> place.lightestBy(weightOfState)).toArray();
  }
}
