package dev.wayfield.routing.search.hubs;

import dev.wayfield.map.grid.GridLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A grid's blocks: squares, numbered row by row. */
final class GridBlocks implements BlockPartition {
  /** Larger tiles are quicker to cross, but at 16 routes through rooms cost 5% too much. */
  private static final int SIDE = 12;

  private final GridLayout grid;
  private final int across;
  private final int down;

  GridBlocks(GridLayout grid) {
    this.grid = grid;
    across = (grid.width() + SIDE - 1) / SIDE;
    down = (grid.height() + SIDE - 1) / SIDE;
  }

  @Override
  public int count() {
    return across * down;
  }

  @Override
  public int blockOf(int node) {
    return grid.row(node) / SIDE * across + grid.column(node) / SIDE;
  }

  @Override
  public int[] nodes(int block) {
    int left = block % across * SIDE;
    int top = block / across * SIDE;
    var nodes = new IntArrayList(SIDE * SIDE);
    for (int row = top; row < Math.min(top + SIDE, grid.height()); row++) {
      for (int column = left; column < Math.min(left + SIDE, grid.width()); column++) {
        nodes.add(grid.node(column, row));
      }
    }
    return nodes.toIntArray();
  }

  @Override
  public int[] around(int block) {
    int x = block % across;
    int y = block / across;
    var around = new IntArrayList(9);
    for (int row = Math.max(0, y - 1); row < Math.min(y + 2, down); row++) {
      for (int column = Math.max(0, x - 1); column < Math.min(x + 2, across); column++) {
        around.add(row * across + column);
      }
    }
    return around.toIntArray();
  }

  /** A cell near the middle, but on cheap ground, since every route through the region pays it. */
  @Override
  public int hubOf(int[] region, LocalSearch search) {
    long columns = 0;
    long rows = 0;
    for (int node : region) {
      columns += grid.column(node);
      rows += grid.row(node);
    }
    double middleX = (double) columns / region.length;
    double middleY = (double) rows / region.length;
    int best = region[0];
    double bestScore = Double.POSITIVE_INFINITY;
    for (int node : region) {
      double dx = grid.column(node) - middleX;
      double dy = grid.row(node) - middleY;
      double score = (SIDE + Math.sqrt(dx * dx + dy * dy)) * search.network().factor(node);
      if (score < bestScore) {
        best = node;
        bestScore = score;
      }
    }
    return best;
  }

  @Override
  public long bytes() {
    return 0;
  }
}
