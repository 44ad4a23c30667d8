package dev.wayfield.routing.table;

import static dev.wayfield.map.grid.GridMoves.DIAGONAL;
import static dev.wayfield.map.grid.GridMoves.STRAIGHT;

import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import java.util.Arrays;

/**
 * The fast path for a live grid of one factor, for goals with no seed weights. It is Dijkstra's
 * algorithm with no heap, and two things make it quick.
 *
 * <p>Cells are taken in <em>buckets</em> one straight step wide. No step is lighter, so the cells
 * of a bucket cannot improve each other and need no order. A straight step leads to the next bucket
 * and a diagonal to that or the one after, so three lists take turns.
 *
 * <p>Each cell remembers how it was entered, and tries only {@link GridMoves#onward} steps: one or
 * three on open ground, not eight. Steps cost the same both ways here, so the search may run
 * outwards from the goal.
 */
final class UniformGridDijkstra implements TableAlgorithm {

  /** Entries are a cell shifted left by three bits, and the direction that entered it. */
  private int[] bucket = new int[1024];

  private int[] nextBucket = new int[1024];
  private int[] bucketAfter = new int[1024];
  private final int[] offsets = new int[8];
  private int bucketSize;
  private int nextSize;
  private int afterSize;

  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope scope) {
    var network = (LiveGridNetwork) states;
    // The loop adds bare step weights, so the table's unit must be the grid's one factor.
    if (!distances.isNarrow() || distances.unit() != network.cheapestFactor()) {
      distances.clear(network);
    }
    int[] weights = distances.narrow();
    Arrays.setAll(offsets, network.layout()::offset);
    seed(network, goals.states(), weights);
    int settled = 0;
    for (int start = 0; bucketSize + nextSize > 0; start += STRAIGHT) {
      if (start > WeightArray.UNREACHED - 3 * DIAGONAL) {
        return GAVE_UP;
      }
      reportWrites(scope, bucket, bucketSize);
      if (scope.shouldStop((long) (start + STRAIGHT) * network.cheapestFactor(), settled)) {
        reportWrites(scope, nextBucket, nextSize);
        break;
      }
      expandBucket(network, weights, start);
      settled += bucketSize;
      rotate();
    }
    return settled;
  }

  /** Each goal is queued as if entered from four sides, so that it tries every step. */
  private void seed(LiveGridNetwork network, int[] goals, int[] weights) {
    bucket = withRoom(bucket, 4 * goals.length);
    bucketSize = 0;
    nextSize = 0;
    afterSize = 0;
    int firstDirection = network.layout().moves().hasDiagonals() ? 4 : 0;
    for (int goal : goals) {
      for (int side = 0; side < 4 && network.isOpen(goal); side++) {
        weights[goal] = 0;
        bucket[bucketSize++] = goal << 3 | (firstDirection + side);
      }
    }
  }

  private void expandBucket(LiveGridNetwork network, int[] weights, int start) {
    byte[] exits = network.allExits();
    byte[] onward = network.layout().moves().allOnward();
    int[] offsets = this.offsets;
    nextBucket = withRoom(nextBucket, nextSize + 8 * bucketSize);
    bucketAfter = withRoom(bucketAfter, 4 * bucketSize);
    int[] current = bucket;
    int[] next = nextBucket;
    int[] after = bucketAfter;
    int inNext = nextSize;
    int inAfter = 0;
    int afterStart = start + 2 * STRAIGHT;
    for (int i = 0, size = bucketSize; i < size; i++) {
      int cell = current[i] >>> 3;
      int weight = weights[cell];
      if (weight < start) {
        continue; // The entry is stale: the cell has been lowered since.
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
    int[] emptied = bucket;
    bucket = nextBucket;
    bucketSize = nextSize;
    nextBucket = bucketAfter;
    nextSize = afterSize;
    bucketAfter = emptied;
  }

  private static void reportWrites(TableScope scope, int[] entries, int size) {
    for (int i = 0; i < size && scope.wantsWrites(); i++) {
      scope.onWrite(entries[i] >>> 3);
    }
  }

  private static int[] withRoom(int[] array, int size) {
    return array.length >= size ? array : Arrays.copyOf(array, 2 * size);
  }
}
