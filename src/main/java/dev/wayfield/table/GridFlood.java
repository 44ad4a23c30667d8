package dev.wayfield.table;

import static dev.wayfield.map.GridMoves.DIAGONAL;
import static dev.wayfield.map.GridMoves.STRAIGHT;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.queue.CalendarQueue;
import java.util.function.IntConsumer;

/**
 * Dijkstra's algorithm on a grid with any factors, straight on a narrow table.
 *
 * <p>The queue orders cells only by <em>band</em>, which is no wider than the lightest step, so the
 * cells of one band cannot improve each other. A step costs by the cell that it enters, so going
 * backwards all eight share one factor.
 */
final class GridFlood {
  /** It met a weight that four bytes cannot hold, or its limit of cells. */
  static final int GAVE_UP = -1;

  private final CalendarQueue queue;
  private int bandShift;

  GridFlood(CalendarQueue queue) {
    this.queue = queue;
  }

  /** Whether it can work on these distances. */
  static boolean serves(GridNetwork network, Distances distances) {
    return distances.isNarrow() && network.commonFactor() % distances.unit() == 0;
  }

  /** Begins a flood in which no cell is seeded with fewer units than {@code least}. */
  void begin(GridNetwork network, Distances distances, int least) {
    bandShift = 63 - Long.numberOfLeadingZeros(network.lightestArc() / distances.unit());
    long stride = network.longStride() / distances.unit();
    queue.reset(least >> bandShift, stride >> bandShift);
  }

  /** Queues a cell whose weight was just lowered to this many units. */
  void seed(int cell, int units) {
    queue.add(cell, units >> bandShift);
  }

  /**
   * Spreads from the seeds, and tells {@code settled} of each cell whose weight is final.
   *
   * @return about how many those were, or {@link #GAVE_UP}
   */
  int spread(GridNetwork network, Distances distances, int maxCells, IntConsumer settled) {
    GridLayout grid = network.layout();
    int[] weights = distances.narrow();
    int unit = (int) distances.unit();
    int allowed = grid.moves().steps(0xFF);
    int count = 0;
    while (!queue.isEmpty()) {
      int cell = queue.pop();
      int weight = weights[cell];
      if (weight >> bandShift != queue.poppedKey()) {
        continue; // A lighter way was found after this entry was made.
      }
      int factor = network.factor(cell) / unit;
      if (++count > maxCells || weight >= Distances.UNREACHED - DIAGONAL * factor) {
        return GAVE_UP;
      }
      settled.accept(cell);
      int straight = weight + STRAIGHT * factor;
      int diagonal = weight + DIAGONAL * factor;
      int lowered = Ring.above(weights, cell, grid.stride(), straight, diagonal);
      for (lowered &= network.exits(cell) & allowed; lowered != 0; lowered &= lowered - 1) {
        int direction = Integer.numberOfTrailingZeros(lowered);
        int neighbour = cell + grid.offset(direction);
        int viaCell = direction < 4 ? straight : diagonal;
        weights[neighbour] = viaCell;
        seed(neighbour, viaCell);
      }
    }
    return count;
  }
}
