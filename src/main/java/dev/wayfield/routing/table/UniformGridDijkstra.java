package dev.wayfield.routing.table;

import static dev.wayfield.map.grid.GridMoves.DIAGONAL;
import static dev.wayfield.map.grid.GridMoves.STRAIGHT;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.Arrays;

/**
 * The fast path for a live grid that is mostly of one factor, for goals with no seed weights. It is
 * Dijkstra's algorithm with no heap, and two things make it quick.
 *
 * <p>Cells are taken in <em>buckets</em> one straight step wide. No step is lighter, so the cells
 * of a bucket cannot improve each other and need no order. A straight step leads to the next bucket
 * and a diagonal to that or the one after, so three lists take turns.
 *
 * <p>Each cell remembers how it was entered, and tries only {@link GridMoves#onward} steps: one or
 * three on open ground, not eight. Steps cost the same both ways here, so the search may run
 * outwards from the goal.
 *
 * <p>{@linkplain UniformCells Irregular} cells go through a queue instead, and try all their arcs.
 * Only they have arcs of other weights, so no other cell is improved from within its own bucket.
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

  private final CalendarQueue irregular;

  // The weights of steps at the usual factor, in the table's units.
  private int straight;
  private int diagonal;

  UniformGridDijkstra(CalendarQueue queue) {
    this.irregular = queue;
  }

  /** The grid must be plain, unless the scope is the whole map. */
  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope scope) {
    var network = (LiveGridNetwork) states;
    if (!distances.isNarrow() || distances.unit() != network.commonFactor()) {
      distances.clear(network);
    }
    UniformCells cells = UniformCells.of(network);
    long usual = cells.factor() / distances.unit();
    long lastStart = WeightArray.UNREACHED - 3 * DIAGONAL * usual;
    straight = (int) (STRAIGHT * usual);
    diagonal = (int) (DIAGONAL * usual);
    int[] weights = distances.narrow();
    Arrays.setAll(offsets, network.layout()::offset);
    seed(network, goals.states(), weights);
    irregular.reset(0, network.longStride() / distances.unit());
    int settled = 0;
    for (int start = 0; bucketSize + nextSize > 0 || !irregular.isEmpty(); start += straight) {
      if (bucketSize + nextSize == 0) {
        start = (int) irregular.firstKey();
      }
      if (start > lastStart) {
        return GAVE_UP;
      }
      reportWrites(scope, bucket, bucketSize);
      if (scope.shouldStop((start + straight) * distances.unit(), settled)) {
        reportWrites(scope, nextBucket, nextSize);
        break;
      }
      expandBucket(network, cells, weights, start);
      if (cells.irregularCount() > 0) {
        queueIrregular(cells, weights, start);
      }
      settled += bucketSize;
      for (; !irregular.isEmpty() && irregular.firstKey() < start + straight; settled++) {
        if (!expandIrregular(network, cells, distances, start)) {
          return GAVE_UP;
        }
      }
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

  /** Only what most cells need is held in locals. With more, the loop takes a quarter longer. */
  private void expandBucket(LiveGridNetwork network, UniformCells cells, int[] weights, int start) {
    byte[] exits = cells.allExits();
    int straight = this.straight;
    byte[] onward = network.layout().moves().allOnward();
    int[] offsets = this.offsets;
    nextBucket = withRoom(nextBucket, nextSize + 8 * bucketSize);
    bucketAfter = withRoom(bucketAfter, 4 * bucketSize);
    int[] current = bucket;
    int[] next = nextBucket;
    int inNext = nextSize;
    afterSize = 0;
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
        if (weight + straight < weights[ahead]) {
          weights[ahead] = weight + straight;
          next[inNext++] = ahead << 3 | arrival;
        }
        continue;
      }
      for (; steps != 0; steps &= steps - 1) {
        int direction = Integer.numberOfTrailingZeros(steps);
        int neighbour = cell + offsets[direction];
        int viaCell = weight + (direction < 4 ? straight : diagonal);
        if (viaCell < weights[neighbour]) {
          weights[neighbour] = viaCell;
          if (viaCell < start + 2 * straight) {
            next[inNext++] = neighbour << 3 | direction;
          } else {
            bucketAfter[afterSize++] = neighbour << 3 | direction;
          }
        }
      }
    }
    nextSize = inNext;
  }

  /** A pass of its own, to keep calls out of the loop above. */
  private void queueIrregular(UniformCells cells, int[] weights, int start) {
    for (int i = 0; i < bucketSize; i++) {
      int cell = bucket[i] >>> 3;
      if (cells.isIrregular(cell) && weights[cell] >= start) {
        irregular.add(cell, weights[cell]);
      }
    }
  }

  /** Takes the first cell of the queue. False if a weight would not fit. */
  private boolean expandIrregular(
      LiveGridNetwork network, UniformCells cells, WeightArray distances, int start) {
    int[] weights = distances.narrow();
    int cell = irregular.pop();
    int weight = weights[cell];
    if (weight != irregular.poppedKey()) {
      return true; // The entry is stale: the cell has been lowered since.
    }
    int factor = network.factor(cell) / (int) distances.unit();
    if (weight >= WeightArray.UNREACHED - (long) DIAGONAL * factor) {
      return false;
    }
    GridLayout grid = network.layout();
    int viaStraight = weight + STRAIGHT * factor;
    int viaDiagonal = weight + DIAGONAL * factor;
    int lowered = GridNeighbours.above(weights, cell, grid.stride(), viaStraight, viaDiagonal);
    for (lowered &= grid.moves().steps(network.entries(cell));
        lowered != 0;
        lowered &= lowered - 1) {
      int direction = Integer.numberOfTrailingZeros(lowered);
      int neighbour = cell + offsets[direction];
      int viaCell = direction < 4 ? viaStraight : viaDiagonal;
      weights[neighbour] = viaCell;
      if (cells.isIrregular(neighbour)) {
        irregular.add(neighbour, viaCell);
      } else if (viaCell < start + 2 * straight) {
        nextBucket = withRoom(nextBucket, nextSize + 1);
        nextBucket[nextSize++] = neighbour << 3 | direction;
      } else {
        bucketAfter = withRoom(bucketAfter, afterSize + 1);
        bucketAfter[afterSize++] = neighbour << 3 | direction;
      }
    }
    return !network.links().touches(cell)
        || GridLinks.relax(network, distances, cell, irregular::add);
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
