package dev.wayfield.routing.table;

import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.map.turn.GridTurnNetwork;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * Every state's weight to the nearest open goal, including that goal's seed weight. After an edit,
 * call {@link #catchUp} before reading it.
 */
public final class DistanceTable {
  private static final int ALWAYS_REPAIR_STATES = 32;

  private final StateNetwork states;
  private final Network network;
  private final TableBuilder builder;
  private final WeightArray distances = new WeightArray();
  private Seeds goals;
  private long revision;
  private int reachedAtBuild;

  /** Builds a table to some nodes. They must be sorted, and the array is kept. */
  public DistanceTable(Network network, int[] goals, TableBuilder builder) {
    this(network, Seeds.of(goals), builder);
  }

  public DistanceTable(StateNetwork states, Seeds goals, TableBuilder builder) {
    this.states = states;
    this.network = states.nodes();
    this.goals = goals;
    this.builder = builder;
    rebuild();
  }

  /**
   * The memory to reserve for a table on this map. It depends only on the map's present state. A
   * grid is charged eight bytes a cell if the weight of a route round its edge would not fit in
   * four.
   */
  public static long expectedBytes(LiveMap map) {
    return bytesPerState(map, map.commonFactor(), 0) * map.layout().nodeCount();
  }

  /** The same with turns. A heading at the goal can leave the weights no common unit. */
  public static long expectedBytes(LiveMap map, TurnCosts turns) {
    return bytesPerState(map, 1, 2 * turns.mostAngleWeight()) * turns.stateCount();
  }

  private static long bytesPerState(LiveMap map, int unit, long turns) {
    boolean narrow =
        map.layout() instanceof GridLayout grid
            && 2L * (grid.width() + grid.height()) * GridMoves.STRAIGHT * (map.meanFactor() / unit)
                    + map.links().heaviest() / unit
                    + turns
                < WeightArray.UNREACHED;
    return narrow ? 4 : 8;
  }

  /** What a build costs, counted in states that a search could expand in the same time. */
  public static long expectedWork(StateNetwork states) {
    if (!(states instanceof Network network)) {
      return 1L + states.stateCount() / (states instanceof GridTurnNetwork ? 16 : 2);
    }
    if (!UniformCells.serves(network)) {
      return 1L + network.nodeCount() / 3;
    }
    return 1L
        + network.nodeCount() / 24
        + UniformCells.of((LiveGridNetwork) network).irregularCount() / 2;
  }

  public Network network() {
    return network;
  }

  public StateNetwork states() {
    return states;
  }

  public int[] goals() {
    return goals.states();
  }

  /** {@link Network#NO_WAY} where no goal can be reached. */
  public long weightFrom(int state) {
    return distances.get(state);
  }

  /** A cheapest path from a state that can reach a goal. */
  public int[] pathFrom(int start) {
    // On a uniform grid this is enough room for all but very long paths.
    long mostSteps = weightFrom(start) / network.lightestArc();
    var path = new IntArrayList(1 + (int) Math.min(mostSteps, 1024));
    path.add(start);
    // A goal with a seed weight ends the path only if going on to another goal is no cheaper.
    TablePathReader.extend(
        path,
        states,
        distances,
        state -> goals.isWeighted() && distances.get(state) == goals.weightOf(state));
    return path.toIntArray();
  }

  /** The memory that the weights take now. */
  public long bytes() {
    return distances.bytes();
  }

  public void catchUp() {
    catchUp(state -> {});
  }

  /**
   * Repairs the table for the edits since the last call. Once that has cost as much as a rebuild,
   * it rebuilds instead.
   *
   * @param rewritten is given every state whose weight fell, and some others
   * @return false if the table was rebuilt, in which case {@code rewritten} has missed some
   */
  public boolean catchUp(IntConsumer rewritten) {
    if (revision == network.changes().revision()) {
      return true;
    }
    int maxStates = Math.max(ALWAYS_REPAIR_STATES, reachedAtBuild / builtPerRepaired());
    int[] touched = network.changes().since(revision);
    if (touched == null
        || touched.length > 4L * maxStates
        || !builder.repair(
            states, goals, distances, states.affectedStates(touched), maxStates, rewritten)) {
      rebuild();
      return false;
    }
    revision = network.changes().revision();
    return true;
  }

  /** How many states a build settles in the time that a repair takes for one. */
  private int builtPerRepaired() {
    if (states instanceof TurnNetwork) {
      return states instanceof GridTurnNetwork ? 32 : 3;
    }
    if (network.layout() instanceof GridLayout) {
      return UniformCells.serves(states) ? 20 : 4;
    }
    return 16;
  }

  /** Builds it anew in the same memory. */
  public void rebuild() {
    reachedAtBuild = builder.build(states, goals, distances);
    revision = network.changes().revision();
  }

  /** Builds it for another goal in the same memory. */
  void moveGoal(int goal) {
    goals = Seeds.of(goal);
    rebuild();
  }

  WeightArray distances() {
    return distances;
  }
}
