package dev.wayfield.routing.table;

import static dev.wayfield.map.grid.GridMoves.DIAGONAL;
import static dev.wayfield.map.grid.GridMoves.STRAIGHT;
import static dev.wayfield.routing.table.WeightArray.UNREACHED;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Link;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * The fast path of {@link TableRepair} for a live grid whose table {@link GridDijkstra#serves}
 * accepts, and whose goals have no seed weights. It takes the same steps, in the table's own units.
 */
final class GridTableRepair implements RepairAlgorithm {
  private final GridDijkstra dijkstra;
  private final IntArrayList toCheck = new IntArrayList();
  private final IntArrayList unsettled = new IntArrayList();

  /** Pairs of a cell and its new weight. */
  private final IntArrayList lowered = new IntArrayList();

  GridTableRepair(GridDijkstra dijkstra) {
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
    var table = new NarrowTable((LiveGridNetwork) states, goals.states(), distances);
    if (!invalidate(table, touched, maxStates)) {
      return false;
    }
    // After invalidating, to finish is cheaper than to rebuild. Some cells are settled twice.
    int maxSettled = Math.max(maxStates, 2 * unsettled.size());
    return settle(table, distances, maxSettled, rewritten);
  }

  /** Lists in {@link #unsettled} the cells that it invalidated, and those that can be lowered. */
  private boolean invalidate(NarrowTable table, int[] touched, int maxCells) {
    int[] weights = table.weights;
    unsettled.clear();
    toCheck.clear();
    toCheck.addElements(0, touched);
    for (int next = 0; next < toCheck.size(); next++) {
      int cell = toCheck.getInt(next);
      int weight = weights[cell];
      if (weight == UNREACHED && next >= touched.length) {
        continue;
      }
      long best = table.bestWeight(cell);
      if (best != (weight == UNREACHED ? Network.NO_WAY : weight)) {
        unsettled.add(cell);
        if (unsettled.size() > maxCells) {
          return false;
        }
        if (best > weight && weight != UNREACHED) {
          weights[cell] = UNREACHED;
          table.addDependents(cell, weight, toCheck);
        }
      }
    }
    return true;
  }

  private boolean settle(
      NarrowTable table, WeightArray distances, int maxCells, IntConsumer rewritten) {
    int[] weights = table.weights;
    int least = UNREACHED;
    lowered.clear();
    // Weights are written only afterwards. Otherwise each cell would get its neighbour queued too.
    for (int i = 0; i < unsettled.size(); i++) {
      int cell = unsettled.getInt(i);
      long best = table.bestWeight(cell);
      if (best < weights[cell]) {
        lowered.add(cell);
        lowered.add((int) best);
        least = Math.min(least, (int) best);
      } else if (best >= UNREACHED && best < Network.NO_WAY) {
        return false;
      }
    }
    if (lowered.isEmpty()) {
      return true;
    }
    dijkstra.begin(table.network, distances, least);
    for (int i = 0; i < lowered.size(); i += 2) {
      weights[lowered.getInt(i)] = lowered.getInt(i + 1);
      dijkstra.enqueue(lowered.getInt(i), lowered.getInt(i + 1));
    }
    return dijkstra.settle(table.network, distances, maxCells, rewritten) != TableAlgorithm.GAVE_UP;
  }

  /** The table under repair, with all that its loops read held in fields. */
  private static final class NarrowTable {
    private final LiveGridNetwork network;
    private final int[] goals;
    private final int[] weights;
    private final Links links;
    private final byte[] exits;
    private final int stride;
    private final int allowedSteps;
    private final int unit;

    /** Whether every factor is one unit, so that none need be read. */
    private final boolean uniform;

    NarrowTable(LiveGridNetwork network, int[] goals, WeightArray distances) {
      this.network = network;
      this.goals = goals;
      weights = distances.narrow();
      links = network.links();
      exits = network.allExits();
      stride = network.layout().stride();
      allowedSteps = network.layout().moves().steps(0xFF);
      unit = (int) distances.unit();
      uniform = network.isUniform() && network.cheapestFactor() == unit;
    }

    /** Adds the neighbours whose shortest path may lead through a cell that had this weight. */
    void addDependents(int cell, int weight, IntArrayList toCheck) {
      int factor = factor(cell);
      int straight = weight + (int) Math.min((long) STRAIGHT * factor, UNREACHED - weight);
      int diagonal = weight + (int) Math.min((long) DIAGONAL * factor, UNREACHED - weight);
      int dependents =
          network.entries(cell)
              & allowedSteps
              & GridNeighbours.above(weights, cell, stride, straight - 1, diagonal - 1)
              & ~GridNeighbours.above(weights, cell, stride, UNREACHED - 1, UNREACHED - 1);
      for (; dependents != 0; dependents &= dependents - 1) {
        toCheck.add(cell + network.layout().offset(Integer.numberOfTrailingZeros(dependents)));
      }
      for (int link : links.entering(cell)) {
        toCheck.add(links.get(link).from().node());
      }
    }

    /** The weight that a cell should have, in the table's units, or {@link Network#NO_WAY}. */
    long bestWeight(int cell) {
      if (IntSets.contains(goals, cell) && network.isOpen(cell)) {
        return 0;
      }
      int steps = exits[cell] & allowedSteps;
      if (links.touches(cell)) {
        return Math.min(bestWeightWithFactors(cell, steps), bestWeightOverLinks(cell));
      }
      if (!uniform) {
        return bestWeightWithFactors(cell, steps);
      }
      int straight = GridNeighbours.leastStraight(weights, cell, stride, steps);
      int diagonal = GridNeighbours.leastDiagonal(weights, cell, stride, steps);
      // The last step's weight is added after the comparison, where it cannot overflow.
      return (straight & diagonal) == UNREACHED
          ? Network.NO_WAY
          : (long) Math.min(straight - (DIAGONAL - STRAIGHT), diagonal) + DIAGONAL;
    }

    private long bestWeightWithFactors(int cell, int steps) {
      long best = Network.NO_WAY;
      for (int left = steps; left != 0; left &= left - 1) {
        int direction = Integer.numberOfTrailingZeros(left);
        int next = cell + network.layout().offset(direction);
        if (weights[next] != UNREACHED) {
          best = Math.min(best, weights[next] + (long) GridMoves.weight(direction) * factor(next));
        }
      }
      return best;
    }

    private long bestWeightOverLinks(int cell) {
      long best = Network.NO_WAY;
      for (int index : links.leaving(cell)) {
        Link link = links.get(index);
        if (weights[link.to().node()] != UNREACHED && network.isOpen(link)) {
          best = Math.min(best, weights[link.to().node()] + link.weight() / unit);
        }
      }
      return best;
    }

    private int factor(int cell) {
      return uniform ? 1 : network.factor(cell) / unit;
    }
  }
}
