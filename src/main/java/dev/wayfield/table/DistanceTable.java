package dev.wayfield.table;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridMoves;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/** Every node's weight to the nearest open goal. After an edit, call {@link #catchUp} first. */
public final class DistanceTable {
  private static final int ALWAYS_REPAIR_NODES = 32;

  private final Network network;
  private final TableBuilder builder;
  private final Distances distances = new Distances();
  private int[] goals;
  private long revision;
  private int reachedAtBuild;

  /** Builds the table. The goals are sorted, and not changed afterwards. */
  public DistanceTable(Network network, int[] goals, TableBuilder builder) {
    this.network = network;
    this.goals = goals;
    this.builder = builder;
    rebuild();
  }

  /**
   * The memory to set aside for a table on this map. It depends on the map as it is, never on its
   * past, and expects a grid table to widen if a route round the map's rim would need that.
   */
  public static long expectedBytes(LiveMap map) {
    boolean narrow =
        map.layout() instanceof GridLayout grid
            && 2L
                    * (grid.width() + grid.height())
                    * GridMoves.STRAIGHT
                    * map.meanFactorInCommonUnits()
                < Distances.UNREACHED;
    return (narrow ? 4L : 8L) * map.layout().nodeCount();
  }

  /** What a build costs, counted in nodes that a search could expand in the same time. */
  public static long expectedWork(Network network) {
    return 1L + network.nodeCount() / (TableBuilder.isUniformGrid(network) ? 24 : 3);
  }

  public Network network() {
    return network;
  }

  public int[] goals() {
    return goals;
  }

  /** {@link Network#NO_WAY} where no goal can be reached. */
  public long weightFrom(int node) {
    return distances.get(node);
  }

  /** A cheapest path from a node that can reach a goal. */
  public int[] pathFrom(int start) {
    // Room for the whole path on a uniform grid, where it is not outlandish.
    long mostSteps = weightFrom(start) / network.lightestArc();
    var path = new IntArrayList(1 + (int) Math.min(mostSteps, 1024));
    path.add(start);
    Descent.extend(path, network, distances, node -> false);
    return path.toIntArray();
  }

  /** The memory that the weights take now. */
  public long bytes() {
    return distances.bytes();
  }

  public void catchUp() {
    catchUp(node -> {});
  }

  /**
   * Follows the edits since the last call. A repair that has cost as much as a rebuild gives up.
   *
   * @param rewritten hears of every node whose weight fell, and of some others
   * @return false if the table was rebuilt, and {@code rewritten} has not heard of them all
   */
  public boolean catchUp(IntConsumer rewritten) {
    if (revision == network.changes().revision()) {
      return true;
    }
    int maxNodes = Math.max(ALWAYS_REPAIR_NODES, reachedAtBuild / builtPerRepaired());
    int[] touched = network.changes().since(revision);
    if (touched == null
        || touched.length > 4L * maxNodes
        || !builder.repair(network, goals, distances, touched, maxNodes, rewritten)) {
      rebuild();
      return false;
    }
    revision = network.changes().revision();
    return true;
  }

  /** Repairing a node takes as long as building this many. */
  private int builtPerRepaired() {
    if (network.layout() instanceof GridLayout) {
      return TableBuilder.isUniformGrid(network) ? 20 : 4;
    }
    return 16;
  }

  /** Builds it anew in the same memory. */
  public void rebuild() {
    reachedAtBuild = builder.build(network, goals, distances);
    revision = network.changes().revision();
  }

  /** Builds it for another goal in the same memory. */
  void moveGoal(int goal) {
    goals = new int[] {goal};
    rebuild();
  }

  Distances distances() {
    return distances;
  }
}
