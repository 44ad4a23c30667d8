package dev.wayfield.table;

import static dev.wayfield.map.GridMoves.DIAGONAL;
import static dev.wayfield.map.GridMoves.STRAIGHT;
import static dev.wayfield.table.Distances.UNREACHED;

import dev.wayfield.map.GridMoves;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * One {@link Repair}, step for step, on the narrow table of a grid that {@link GridFlood} serves.
 * It works in the table's units, and reads a cell's neighbours as a {@link Ring}.
 */
final class GridRepair {
  private final GridNetwork network;
  private final int[] goals;
  private final Distances distances;
  private final int[] weights;
  private final byte[] exits;
  private final int stride;
  private final int allowedSteps;
  private final int unit;

  /** Whether every factor is one unit, so that none need be read. */
  private final boolean plain;

  GridRepair(GridNetwork network, int[] goals, Distances distances) {
    this.network = network;
    this.goals = goals;
    this.distances = distances;
    weights = distances.narrow();
    exits = network.allExits();
    stride = network.layout().stride();
    allowedSteps = network.layout().moves().steps(0xFF);
    unit = (int) distances.unit();
    plain = network.isUniform() && network.cheapestFactor() == unit;
  }

  /**
   * Leaves in {@code unsettled} the forgotten cells, and touched ones with a better way out.
   *
   * @param suspects the touched cells, to which it adds
   * @return false if those are over {@code maxCells}
   */
  boolean forgetUnsupported(IntArrayList suspects, IntArrayList unsettled, int maxCells) {
    for (int next = 0, touched = suspects.size(); next < suspects.size(); next++) {
      int cell = suspects.getInt(next);
      int weight = weights[cell];
      if (weight == UNREACHED && next >= touched) {
        continue;
      }
      long best = bestWayOut(cell);
      if (best != (weight == UNREACHED ? Network.NO_WAY : weight)) {
        unsettled.add(cell);
        if (unsettled.size() > maxCells) {
          return false;
        }
        if (best > weight && weight != UNREACHED) {
          weights[cell] = UNREACHED;
          suspectThoseLeaningOn(cell, weight, suspects);
        }
      }
    }
    return true;
  }

  private void suspectThoseLeaningOn(int cell, int weight, IntArrayList suspects) {
    int factor = factor(cell);
    int straight = weight + Math.min(STRAIGHT * factor, UNREACHED - weight);
    int diagonal = weight + Math.min(DIAGONAL * factor, UNREACHED - weight);
    int leaning =
        exits[cell]
            & allowedSteps
            & Ring.above(weights, cell, stride, straight - 1, diagonal - 1)
            & ~Ring.above(weights, cell, stride, UNREACHED - 1, UNREACHED - 1);
    for (; leaning != 0; leaning &= leaning - 1) {
      suspects.add(cell + network.layout().offset(Integer.numberOfTrailingZeros(leaning)));
    }
  }

  /**
   * Floods from the unsettled cells that have a way out. False if that gave up.
   *
   * @param seeds an empty list to work in
   */
  boolean settle(
      IntArrayList unsettled,
      IntArrayList seeds,
      GridFlood flood,
      int maxCells,
      IntConsumer rewritten) {
    int least = UNREACHED;
    // No weight is written yet, or each would make a seed of the next.
    for (int i = 0; i < unsettled.size(); i++) {
      int cell = unsettled.getInt(i);
      long best = bestWayOut(cell);
      if (best < weights[cell]) {
        seeds.add(cell);
        seeds.add((int) best);
        least = Math.min(least, (int) best);
      } else if (best >= UNREACHED && best < Network.NO_WAY) {
        return false;
      }
    }
    if (seeds.isEmpty()) {
      return true;
    }
    flood.begin(network, distances, least);
    for (int i = 0; i < seeds.size(); i += 2) {
      weights[seeds.getInt(i)] = seeds.getInt(i + 1);
      flood.seed(seeds.getInt(i), seeds.getInt(i + 1));
    }
    return flood.spread(network, distances, maxCells, rewritten) != GridFlood.GAVE_UP;
  }

  /** In the table's units, or {@link Network#NO_WAY}. */
  private long bestWayOut(int cell) {
    if (IntSets.contains(goals, cell) && network.isOpen(cell)) {
      return 0;
    }
    int steps = exits[cell] & allowedSteps;
    if (!plain) {
      return bestWeightedWayOut(cell, steps);
    }
    int straight = Ring.leastStraight(weights, cell, stride, steps);
    int diagonal = Ring.leastDiagonal(weights, cell, stride, steps);
    // The last step's weight is added after the comparison, where it cannot overflow.
    return (straight & diagonal) == UNREACHED
        ? Network.NO_WAY
        : (long) Math.min(straight - (DIAGONAL - STRAIGHT), diagonal) + DIAGONAL;
  }

  private long bestWeightedWayOut(int cell, int steps) {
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

  private int factor(int cell) {
    return plain ? 1 : network.factor(cell) / unit;
  }
}
