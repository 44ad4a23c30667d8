package dev.wayfield.routing.table;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.GridTurnNetwork;
import dev.wayfield.routing.queue.CalendarQueue;
import java.util.Arrays;

/**
 * The fast path for a whole table on a live grid with turn costs, directly on the four-byte
 * weights.
 *
 * <p>It queues cells and not states, and passes on all of a cell's changed states at once. Some of
 * those may fall again, which queues the cell again. A step that does not improve the state that
 * faces along it cannot improve the cell's others, since they could turn to that one.
 */
final class GridTurnDijkstra implements TableAlgorithm {
  private final CalendarQueue queue;

  /** For each cell, the directions whose weights have fallen since it was last passed on. */
  private byte[] fallen = {};

  private int bucketShift;

  GridTurnDijkstra(CalendarQueue queue) {
    this.queue = queue;
  }

  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope wholeMap) {
    var network = (GridTurnNetwork) states;
    GridNetwork cells = network.nodes();
    int[] open = goals.openIn(network).states();
    for (int goal : open) {
      distances.set(goal, goals.weightOf(goal));
    }
    if (!distances.isNarrow() || network.turnWeight(0, 2) / distances.unit() > 1 << 29) {
      return GAVE_UP;
    }

    fallen = fallen.length < cells.nodeCount() ? new byte[cells.nodeCount()] : fallen;
    bucketShift = 63 - Long.numberOfLeadingZeros(cells.lightestArc() / distances.unit());
    long stride = (cells.longStride() + network.turnWeight(0, 2)) / distances.unit();
    queue.reset(0, stride >> bucketShift);
    for (int goal : open) {
      fallen[network.nodeOf(goal)] = (byte) 0xFF;
      queue.add(network.nodeOf(goal), 0);
    }

    int reached = settle(network, distances);
    if (reached == GAVE_UP) {
      Arrays.fill(fallen, (byte) 0);
    }
    return reached;
  }

  private int settle(GridTurnNetwork network, WeightArray distances) {
    GridNetwork cells = network.nodes();
    GridLayout grid = cells.layout();
    int[] weights = distances.narrow();
    int unit = (int) distances.unit();
    int bits = network.directionBits();
    int allowed = grid.moves().steps(0xFF);
    int[] turns = new int[64];
    Arrays.setAll(turns, i -> (int) (network.turnWeight(i % 8, i / 8) / unit));
    int mostTurn = turns[2];
    Links links = cells.links();
    int reached = 0;

    while (!queue.isEmpty()) {
      int cell = queue.pop();
      int changed = fallen[cell] & allowed;
      fallen[cell] = 0;
      if (changed == 0) {
        continue;
      }
      int factor = cells.factor(cell) / unit;
      for (int steps = changed & GridMoves.opposites(cells.entries(cell));
          steps != 0;
          steps &= steps - 1) {
        int direction = Integer.numberOfTrailingZeros(steps);
        long weight =
            weights[cell << bits | direction] + (long) GridMoves.weight(direction) * factor;
        int previous = cell - grid.offset(direction);
        if (weight + mostTurn >= WeightArray.UNREACHED) {
          return GAVE_UP;
        }
        if (weight < weights[previous << bits | direction]) {
          reached += lower(previous, (int) weight, turns, 8 * direction, weights, bits);
        }
      }
      if (links.touches(cell) && !relaxLinks(network, distances, cell)) {
        return GAVE_UP;
      }
    }
    return reached << bits;
  }

  /**
   * Offers each state of a cell a weight plus one of the {@code turns} from an index on.
   *
   * @return 1 if the cell was not reached before, and else 0
   */
  private int lower(int cell, int weight, int[] turns, int first, int[] weights, int bits) {
    int base = cell << bits;
    int wasUnreached = weights[base] == WeightArray.UNREACHED ? 1 : 0;
    int lowered = 0;
    for (int direction = 0; direction < 1 << bits; direction++) {
      int gain = weight + turns[first + direction] - weights[base + direction];
      weights[base + direction] += gain & gain >> 31;
      lowered |= gain >>> 31 << direction;
    }
    if (lowered != 0) {
      fallen[cell] |= (byte) lowered;
      queue.add(cell, weight >> bucketShift);
    }
    return wasUnreached;
  }

  /** An agent may enter and leave a link facing any way. False if a weight would not fit. */
  private boolean relaxLinks(GridTurnNetwork network, WeightArray distances, int cell) {
    int[] weights = distances.narrow();
    int bits = network.directionBits();
    long least = Arrays.stream(weights, cell << bits, (cell + 1) << bits).min().orElseThrow();
    var links = new ArcBuffer();
    network.nodes().addLinks(cell, true, links);
    for (int i = 0; i < links.count(); i++) {
      long weight = least + links.weight(i) / distances.unit();
      if (weight >= WeightArray.UNREACHED) {
        return false;
      }
      lower(links.node(i), (int) weight, new int[8], 0, weights, bits);
    }
    return true;
  }
}
