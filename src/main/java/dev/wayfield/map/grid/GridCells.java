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

  GridCells(Grid grid) {
    List<String> rows = grid.getRows();
    height = rows.size();
    width = rows.isEmpty() ? 0 : rows.get(0).length();
    checkSize(grid.getFactors().size());
    walls.set(0, (width + 2) * (height + 2));
    for (int row = 0; row < height; row++) {
      readRow(row, rows.get(row), grid.getFactors());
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

  private void checkSize(int factorCount) {
    long cells = (long) width * height;
    if (cells == 0) {
      throw new MapException("the grid has no cells");
    }
    if (cells > MAX_CELLS || Math.max(width, height) > MAX_SIDE) {
      throw new MapException(
          "the grid is %s by %s; the limits are %s cells, and %s a side"
              .formatted(width, height, MAX_CELLS, MAX_SIDE));
    }
    if (factorCount != 0 && factorCount != cells) {
      throw new MapException("the grid has " + cells + " cells, but " + factorCount + " factors");
    }
  }

  private void readRow(int row, String letters, List<Double> given) {
    if (letters.length() != width) {
      throw new MapException(
          "row " + row + " has " + letters.length() + " cells, but the first has " + width);
    }
    for (int column = 0; column < width; column++) {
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
        double stated = given.get(row * width + column);
        if (Factors.isInRange(stated)) {
          factor = Factors.of(stated);
        } else if (open) {
          throw new MapException(
              "cell (%s, %s) has factor %s, outside 0.01 to 10,000".formatted(column, row, stated));
        }
      }
      int node = (row + 1) * (width + 2) + column + 1;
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
