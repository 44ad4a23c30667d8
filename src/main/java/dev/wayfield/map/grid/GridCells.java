package dev.wayfield.map.grid;

import dev.wayfield.events.Grid;
import dev.wayfield.map.Factors;
import dev.wayfield.map.MapException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The walls and factors of a grid's definition, by node. */
final class GridCells {
  private static final int MAX_SIDE = 65_536;
  private static final long MAX_CELLS = 8192L * 8192;

  private final int width;
  private final int height;
  private final BitSet walls = new BitSet();
  private int @Nullable [] factors;

  /** The grids lie one below the other, with a row of walls between each two. */
  GridCells(List<Grid> grids) {
    width = grids.stream().mapToInt(GridCells::width).max().orElseThrow();
    long rows = height(grids);
    if (width * rows > MAX_CELLS || Math.max(width, rows) > MAX_SIDE) {
      throw new MapException(
          "%s %s by %s; the limits are %s cells, and %s a side"
              .formatted(
                  grids.size() == 1 ? "the grid is" : "one below the other, the floors are",
                  width,
                  rows,
                  MAX_CELLS,
                  MAX_SIDE));
    }
    height = (int) rows;
    walls.set(0, (width + 2) * (height + 2));
  }

  static int width(Grid grid) {
    return grid.getRows().isEmpty() ? 0 : grid.getRows().get(0).length();
  }

  static long height(List<Grid> grids) {
    return grids.stream().mapToLong(grid -> grid.getRows().size() + 1L).sum() - 1;
  }

  /** Reads one of the grids, whose first row is {@code top}. */
  void read(Grid grid, int top) {
    List<String> rows = grid.getRows();
    long cells = (long) width(grid) * rows.size();
    int factorCount = grid.getFactors().size();
    if (cells == 0) {
      throw new MapException("the grid has no cells");
    }
    if (factorCount != 0 && factorCount != cells) {
      throw new MapException("the grid has " + cells + " cells, but " + factorCount + " factors");
    }
    for (int row = 0; row < rows.size(); row++) {
      readRow(grid, top, row);
    }
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  BitSet copyOfWalls() {
    return BitSet.valueOf(walls.toLongArray());
  }

  int @Nullable [] factors() {
    return factors;
  }

  private void readRow(Grid grid, int top, int row) {
    String letters = grid.getRows().get(row);
    List<Double> given = grid.getFactors();
    int columns = width(grid);
    if (letters.length() != columns) {
      throw new MapException(
          "row " + row + " has " + letters.length() + " cells, but the first has " + columns);
    }
    for (int column = 0; column < columns; column++) {
      char letter = letters.charAt(column);
      boolean digit = letter >= '1' && letter <= '9';
      boolean open = digit || ".GS".indexOf(letter) >= 0;
      if (!open && "@OTW#".indexOf(letter) < 0) {
        throw new MapException(
            "cell (%s, %s) is '%s'; use . G S or 1 to 9 for ground, and @ O T W or # for walls"
                .formatted(column, row, Character.toString(letters.codePointAt(column))));
      }
      int factor = Factors.ONE;
      if (!given.isEmpty()) {
        double stated = given.get(row * columns + column);
        if (Factors.isInRange(stated)) {
          factor = Factors.of(stated);
        } else if (open) {
          throw new MapException(
              "cell (%s, %s) has factor %s, outside 0.01 to 10,000".formatted(column, row, stated));
        }
      }
      int node = (top + row + 1) * (width + 2) + column + 1;
      walls.set(node, !open);
      setFactor(node, digit ? Math.min(Factors.MAX, factor * (letter - '0')) : factor);
    }
  }

  private void setFactor(int node, int factor) {
    if (factor != Factors.ONE) {
      if (factors == null) {
        factors = new int[(width + 2) * (height + 2)];
        Arrays.fill(factors, Factors.ONE);
      }
      factors[node] = factor;
    }
  }
}
