package dev.wayfield.table;

import static dev.wayfield.map.GridMoves.DIAGONAL;
import static dev.wayfield.map.GridMoves.STRAIGHT;

import dev.wayfield.map.GridMoves;
import dev.wayfield.map.GridNetwork;
import java.util.Arrays;

/**
 * Dijkstra's algorithm on a uniform grid, with no heap. Two things make it quick.
 *
 * <p>Cells are taken in <em>bands</em> one straight step wide. No step is lighter, so the cells of
 * a band cannot improve each other and need no order. A straight step leads to the next band and a
 * diagonal to that or the one after, so three lists take turns.
 *
 * <p>Each cell remembers how it was entered, and tries only {@link GridMoves#onward} steps: one or
 * three on open ground, not eight. Steps cost the same both ways here, so the flood may run
 * outwards from the goal.
 */
final class UniformFlood {
  /** The flood met a weight that four bytes cannot hold. */
  static final int OVERFLOW = -1;

  /** Entries are a cell shifted left by three bits, and the direction that entered it. */
  private int[] band = new int[1024];

  private int[] nextBand = new int[1024];
  private int[] bandAfter = new int[1024];
  private final int[] offsets = new int[8];
  private int bandSize;
  private int nextSize;
  private int afterSize;

  /**
   * Fills in the weights to the nearest open goal, at a factor of one hundredth.
   *
   * @param weights all unreached
   * @return about how many cells it settled, or {@link #OVERFLOW}
   */
  int run(GridNetwork network, int[] goals, int[] weights, Extent extent) {
    Arrays.setAll(offsets, network.layout()::offset);
    seed(network, goals, weights);
    int settled = 0;
    for (int start = 0; bandSize + nextSize > 0; start += STRAIGHT) {
      if (start > Distances.UNREACHED - 3 * DIAGONAL) {
        return OVERFLOW;
      }
      tell(extent, band, bandSize);
      if (extent.isReached((long) (start + STRAIGHT) * network.cheapestFactor(), settled)) {
        tell(extent, nextBand, nextSize);
        break;
      }
      spreadBand(network, weights, start);
      settled += bandSize;
      rotate();
    }
    return settled;
  }

  /** A goal tries every step, as it does if it is entered from all sides. */
  private void seed(GridNetwork network, int[] goals, int[] weights) {
    band = withRoom(band, 4 * goals.length);
    bandSize = 0;
    nextSize = 0;
    afterSize = 0;
    int firstDirection = network.layout().moves().hasDiagonals() ? 4 : 0;
    for (int goal : goals) {
      for (int side = 0; side < 4 && network.isOpen(goal); side++) {
        weights[goal] = 0;
        band[bandSize++] = goal << 3 | (firstDirection + side);
      }
    }
  }

  private void spreadBand(GridNetwork network, int[] weights, int start) {
    byte[] exits = network.allExits();
    byte[] onward = network.layout().moves().allOnward();
    int[] offsets = this.offsets;
    nextBand = withRoom(nextBand, nextSize + 8 * bandSize);
    bandAfter = withRoom(bandAfter, 4 * bandSize);
    int[] current = band;
    int[] next = nextBand;
    int[] after = bandAfter;
    int inNext = nextSize;
    int inAfter = 0;
    int afterStart = start + 2 * STRAIGHT;
    for (int i = 0, size = bandSize; i < size; i++) {
      int cell = current[i] >>> 3;
      int weight = weights[cell];
      if (weight < start) {
        continue; // A lighter way was found after this entry was made.
      }
      int arrival = current[i] & 7;
      int steps = onward[arrival << 8 | (exits[cell] & 0xFF)] & 0xFF;
      if (steps == (1 << arrival & 0x0F) && steps != 0) {
        // Most cells only go straight on.
        int ahead = cell + offsets[arrival];
        if (weight + STRAIGHT < weights[ahead]) {
          weights[ahead] = weight + STRAIGHT;
          next[inNext++] = ahead << 3 | arrival;
        }
        continue;
      }
      for (; steps != 0; steps &= steps - 1) {
        int direction = Integer.numberOfTrailingZeros(steps);
        int neighbour = cell + offsets[direction];
        int viaCell = weight + GridMoves.weight(direction);
        if (viaCell < weights[neighbour]) {
          weights[neighbour] = viaCell;
          if (viaCell < afterStart) {
            next[inNext++] = neighbour << 3 | direction;
          } else {
            after[inAfter++] = neighbour << 3 | direction;
          }
        }
      }
    }
    nextSize = inNext;
    afterSize = inAfter;
  }

  private void rotate() {
    int[] spent = band;
    band = nextBand;
    bandSize = nextSize;
    nextBand = bandAfter;
    nextSize = afterSize;
    bandAfter = spent;
  }

  private static void tell(Extent extent, int[] entries, int size) {
    for (int i = 0; i < size && extent.listens(); i++) {
      extent.wrote(entries[i] >>> 3);
    }
  }

  private static int[] withRoom(int[] array, int size) {
    return array.length >= size ? array : Arrays.copyOf(array, 2 * size);
  }
}
