package dev.wayfield.routing.table;

import static dev.wayfield.map.grid.GridMoves.DIAGONAL;
import static dev.wayfield.map.grid.GridMoves.STRAIGHT;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.function.IntConsumer;

/**
 * The fast path for a whole table on a live grid whose factors differ, for goals with no seed
 * weights. It is Dijkstra's algorithm, directly on the four-byte weights.
 *
 * <p>The queue orders cells only by <em>bucket</em>. A bucket is no wider than the lightest step,
 * so its cells cannot improve each other. A step is priced by the cell that it enters, so all eight
 * steps into a cell share one factor. A link may be lighter than a bucket is wide. The cell that it
 * improves is then just settled again.
 */
final class GridDijkstra implements TableAlgorithm {

  private final CalendarQueue queue;

  private int bucketShift;

  GridDijkstra(CalendarQueue queue) {
    this.queue = queue;
  }

  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope wholeMap) {
    var grid = (LiveGridNetwork) states;
    begin(grid, distances, 0);
    for (int goal : goals.states()) {
      if (grid.isOpen(goal)) {
        distances.set(goal, 0);
        enqueue(goal, 0);
      }
    }
    return settle(grid, distances, Integer.MAX_VALUE, cell -> {});
  }

  /** Whether the table has four-byte weights, in a unit that divides every factor. */
  static boolean serves(LiveGridNetwork network, WeightArray distances) {
    return distances.isNarrow() && network.commonFactor() % distances.unit() == 0;
  }

  /** Begins a run in which no cell is queued with fewer units than {@code least}. */
  void begin(LiveGridNetwork network, WeightArray distances, int least) {
    bucketShift = 63 - Long.numberOfLeadingZeros(network.lightestArc() / distances.unit());
    long stride = network.longStride() / distances.unit();
    queue.reset(least >> bucketShift, stride >> bucketShift);
  }

  /** Queues a cell whose weight was just lowered to this many units. */
  void enqueue(int cell, int units) {
    queue.add(cell, units >> bucketShift);
  }

  /**
   * Runs from the queued cells, and gives {@code settled} each cell whose weight is final.
   *
   * @return about how many those were, or {@link #GAVE_UP}, also if they are over {@code maxCells}
   */
  int settle(LiveGridNetwork network, WeightArray distances, int maxCells, IntConsumer settled) {
    GridLayout grid = network.layout();
    Links links = network.links();
    int[] weights = distances.narrow();
    int unit = (int) distances.unit();
    int allowed = grid.moves().steps(0xFF);
    int count = 0;
    while (!queue.isEmpty()) {
      int cell = queue.pop();
      int weight = weights[cell];
      if (weight >> bucketShift != queue.poppedKey()) {
        continue; // The entry is stale: the cell has been lowered since.
      }
      int factor = network.factor(cell) / unit;
      if (++count > maxCells || weight >= WeightArray.UNREACHED - (long) DIAGONAL * factor) {
        return GAVE_UP;
      }
      settled.accept(cell);
      int straight = weight + STRAIGHT * factor;
      int diagonal = weight + DIAGONAL * factor;
      int lowered = GridNeighbours.above(weights, cell, grid.stride(), straight, diagonal);
      for (lowered &= network.entries(cell) & allowed; lowered != 0; lowered &= lowered - 1) {
        int direction = Integer.numberOfTrailingZeros(lowered);
        int neighbour = cell + grid.offset(direction);
        int viaCell = direction < 4 ? straight : diagonal;
        weights[neighbour] = viaCell;
        enqueue(neighbour, viaCell);
      }
      if (links.touches(cell) && !GridLinks.relax(network, distances, cell, this::enqueue)) {
        return GAVE_UP;
      }
    }
    return count;
  }
}
