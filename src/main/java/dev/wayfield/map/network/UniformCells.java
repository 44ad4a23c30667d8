package dev.wayfield.map.network;

import dev.wayfield.map.grid.GridLayout;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The part of a live grid on which steps may be pruned, as jump point search and the quickest table
 * builder do.
 *
 * <p>Pruning a step at a cell is justified by another route among its eight neighbours. So it is
 * right wherever those all have the <em>usual</em> factor and rule, and lie in no one-way area.
 * Other open cells, and the ends of links, are <em>irregular</em>: a search must stop at each, and
 * try all its arcs. A slow zone or an elevator then costs extra only where it is.
 */
public final class UniformCells {
  /** On a smaller grid, any search is quick. */
  private static final int MIN_CELLS = 4096;

  /** If over one cell in this many is irregular, the loops that do not prune are as quick. */
  private static final int CELLS_PER_IRREGULAR = 4;

  private static final int NO_FACTOR = 0;

  private final LiveGridNetwork network;
  private final GridLayout grid;

  /** The open cells that differ from the usual themselves. */
  private final BitSet unusual = new BitSet();

  private final BitSet irregular = new BitSet();
  private int irregularCount;

  /** The network's own array while the grid is plain. */
  private byte[] exits;

  private int factor = NO_FACTOR;
  private long revision;

  private UniformCells(Network grid) {
    this.network = (LiveGridNetwork) grid;
    this.grid = network.layout();
    exits = network.allExits();
  }

  /**
   * Whether this is a live grid with few irregular cells. It depends only on the map as it is now.
   */
  public static boolean serves(StateNetwork states) {
    if (!(states instanceof LiveGridNetwork grid)) {
      return false;
    }
    FactorHistogram factors = grid.elements().histogram();
    return grid.isPlain()
        || (grid.nodeCount() >= MIN_CELLS
            && factors.usual() != NO_FACTOR
            && (long) CELLS_PER_IRREGULAR * of(grid).irregularCount <= factors.count());
  }

  /** Those of a grid that this {@link #serves}, as it is now. */
  public static UniformCells of(LiveGridNetwork network) {
    UniformCells cells = network.derived(UniformCells.class, UniformCells::new);
    cells.catchUp();
    return cells;
  }

  /** The usual factor. */
  public int factor() {
    return factor;
  }

  public boolean isIrregular(int cell) {
    return irregularCount > 0 && irregular.get(cell);
  }

  public int irregularCount() {
    return irregularCount;
  }

  /**
   * Every cell's exits, but none for an irregular cell, so that a loop halts there. Not to be
   * changed.
   */
  public byte[] allExits() {
    return exits;
  }

  private void catchUp() {
    if (factor != NO_FACTOR && revision == network.changes().revision()) {
      return;
    }
    int before = factor;
    if (network.isPlain()) {
      factor = network.cheapestFactor();
      forgetAll();
    } else {
      factor = network.elements().histogram().usual();
      // A plain grid had nothing marked, so it too can catch up from the log.
      int[] touched = factor == before ? network.changes().since(revision) : null;
      if (touched == null) {
        forgetAll();
      }
      exits = exits == network.allExits() ? exits.clone() : exits;
      forEach(touched, cell -> unusual.set(cell, isUnusual(cell)));
      forEach(touched, this::mark);
    }
    revision = network.changes().revision();
  }

  private void forgetAll() {
    unusual.clear();
    irregular.clear();
    irregularCount = 0;
    exits = network.allExits();
  }

  /** Visits these cells, or all if they are null. */
  private void forEach(int @Nullable [] cells, IntConsumer visitor) {
    for (int i = 0, count = cells == null ? exits.length : cells.length; i < count; i++) {
      visitor.accept(cells == null ? i : cells[i]);
    }
  }

  private boolean isUnusual(int cell) {
    return network.isOpen(cell)
        && (network.factor(cell) != factor
            || network.elements().barred(cell) != 0
            || (grid.mixesMoves() && grid.floorAt(cell).moves().rule() != grid.moves().rule()));
  }

  private void mark(int cell) {
    boolean marked = network.isOpen(cell) && (network.links().touches(cell) || isNearUnusual(cell));
    if (marked != irregular.get(cell)) {
      irregular.set(cell, marked);
      irregularCount += marked ? 1 : -1;
    }
    exits[cell] = marked ? 0 : (byte) network.exits(cell);
  }

  private boolean isNearUnusual(int cell) {
    boolean near = unusual.get(cell);
    for (int direction = 0; direction < 8 && !near; direction++) {
      near = unusual.get(cell + grid.offset(direction));
    }
    return near;
  }
}
