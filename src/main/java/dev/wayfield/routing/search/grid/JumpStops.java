package dev.wayfield.routing.search.grid;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.UniformCells;

/**
 * For each straight direction, one bit a cell that says where a run must stop: before a wall, or
 * where a turn is forced. An {@linkplain UniformCells irregular} cell counts as a turn. The bits of
 * each direction lie in the order that a run meets them, so a jump is a scan for the next set bit,
 * 64 cells at a time. A cell's bits depend on its exits alone, so an edit costs a few bit flips.
 *
 * <p>Each word of stops is followed by one that says which of them are turns, so that a run that
 * ends at a wall need not look at the map.
 */
public final class JumpStops {
  private final LiveGridNetwork network;
  private final GridMoves moves;
  private final int stride;
  private final int rowCount;
  private final int lastIndex;
  private final long[][] stops = new long[4][];
  private final UniformCells cells;
  private int usualFactor;
  private long revision;

  private JumpStops(Network grid) {
    network = (LiveGridNetwork) grid;
    GridLayout layout = network.layout();
    moves = layout.moves();
    cells = UniformCells.of(network);
    stride = layout.stride();
    rowCount = layout.height() + 2;
    lastIndex = layout.nodeCount() - 1;
    for (int direction = 0; direction < 4; direction++) {
      stops[direction] = new long[2 * (lastIndex / 64 + 1)];
    }
    markAll();
  }

  /** The stops of a grid as it is now. */
  public static JumpStops of(LiveGridNetwork network) {
    JumpStops stops = network.derived(JumpStops.class, JumpStops::new);
    stops.catchUp();
    return stops;
  }

  public long bytes() {
    return 8L * stops.length * stops[0].length;
  }

  /**
   * The steps from a cell to the next stop, negated if no turn is forced there. A step that way
   * must be allowed from it.
   *
   * @param x the cell's column, counting the border; likewise {@code y}
   */
  int stepsToStop(int x, int y, int direction) {
    long[] bits = stops[direction];
    int first = index(x, y, direction) + 1;
    int word = first >> 6;
    long ahead = bits[2 * word] & -1L << first;
    while (ahead == 0) {
      ahead = bits[2 * ++word];
    }
    int bit = Long.numberOfTrailingZeros(ahead);
    int steps = 1 + (word << 6) + bit - first;
    return (bits[2 * word + 1] >>> bit & 1) == 0 ? -steps : steps;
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
    if (UniformCells.of(network).factor() != usualFactor || touched == null) {
      markAll();
      return;
    }
    for (int node : touched) {
      mark(node);
    }
    revision = network.changes().revision();
  }

  private void markAll() {
    usualFactor = cells.factor();
    for (int node = 0; node <= lastIndex; node++) {
      mark(node);
    }
    revision = network.changes().revision();
  }

  private void mark(int node) {
    int y = node / stride;
    int inColumns = (node - y * stride) * rowCount + y;
    int exits = network.exits(node);
    int turns = cells.isIrregular(node) ? 0xFF : moves.forcedTurns(exits);
    int stopping = ~exits | turns;
    write(stops[0], node, stopping, turns);
    write(stops[1], inColumns, stopping >> 1, turns >> 1);
    write(stops[2], lastIndex - node, stopping >> 2, turns >> 2);
    write(stops[3], lastIndex - inColumns, stopping >> 3, turns >> 3);
  }

  /** Only the lowest bit of {@code stop} and of {@code turn} counts. */
  private static void write(long[] bits, int index, long stop, long turn) {
    int word = 2 * (index >> 6);
    bits[word] ^= ((bits[word] >>> index ^ stop) & 1) << index;
    bits[word + 1] ^= ((bits[word + 1] >>> index ^ turn) & 1) << index;
  }
}
