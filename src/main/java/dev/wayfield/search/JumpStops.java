package dev.wayfield.search;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.GridMoves;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.Network;

/**
 * For each straight direction, one bit a cell that says where a run must stop: before a wall, or
 * where a turn is forced. The bits of each direction lie in the order that a run meets them, so a
 * jump is a scan for the next set bit, 64 cells at a time. A cell's bits depend on its exits alone,
 * so an edit costs a few bit flips.
 */
public final class JumpStops {
  private final GridNetwork network;
  private final GridMoves moves;
  private final int stride;
  private final int rowCount;
  private final int lastIndex;
  private final long[][] stops = new long[4][];
  private long revision;

  private JumpStops(Network grid) {
    network = (GridNetwork) grid;
    GridLayout layout = network.layout();
    moves = layout.moves();
    stride = layout.stride();
    rowCount = layout.height() + 2;
    lastIndex = layout.nodeCount() - 1;
    for (int direction = 0; direction < 4; direction++) {
      stops[direction] = new long[lastIndex / 64 + 1];
    }
    markAll();
  }

  /** The stops of a grid as it is now. */
  public static JumpStops of(GridNetwork network) {
    JumpStops stops = network.derived(JumpStops.class, JumpStops::new);
    stops.catchUp();
    return stops;
  }

  long bytes() {
    return 8L * stops.length * stops[0].length;
  }

  /**
   * The steps from a cell to the next stop. A step that way must be allowed from it.
   *
   * @param x the cell's column, counting the border; likewise {@code y}
   */
  int stepsToStop(int x, int y, int direction) {
    long[] bits = stops[direction];
    int first = index(x, y, direction) + 1;
    long ahead = bits[first >> 6] >>> first;
    if (ahead != 0) {
      return 1 + Long.numberOfTrailingZeros(ahead);
    }
    int word = (first >> 6) + 1;
    while (bits[word] == 0) {
      word++;
    }
    return 1 + (word << 6) + Long.numberOfTrailingZeros(bits[word]) - first;
  }

  private int index(int x, int y, int direction) {
    int forward = (direction & 1) == 0 ? y * stride + x : x * rowCount + y;
    return direction < 2 ? forward : lastIndex - forward;
  }

  private void catchUp() {
    if (revision == network.changes().revision()) {
      return;
    }
    int[] touched = network.changes().since(revision);
    if (touched == null) {
      markAll();
      return;
    }
    for (int node : touched) {
      mark(node);
    }
    revision = network.changes().revision();
  }

  private void markAll() {
    for (int node = 0; node <= lastIndex; node++) {
      mark(node);
    }
    revision = network.changes().revision();
  }

  private void mark(int node) {
    int y = node / stride;
    int x = node - y * stride;
    int exits = network.exits(node);
    for (int direction = 0; direction < 4; direction++) {
      int index = index(x, y, direction);
      boolean stop = (exits >> direction & 1) == 0 || moves.forcesTurn(direction, exits);
      long[] bits = stops[direction];
      bits[index >> 6] = (bits[index >> 6] & ~(1L << index)) | (stop ? 1L << index : 0);
    }
  }
}
