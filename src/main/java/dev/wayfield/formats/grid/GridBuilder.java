package dev.wayfield.formats.grid;

import dev.wayfield.events.Frame;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.Definitions;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects cells row by row. Factors are written as digits in the rows, until one is not a whole
 * number from 1 to 9. From then on all are kept in a list.
 */
public final class GridBuilder {
  public static final double WALL = Double.POSITIVE_INFINITY;
  public static final double MIN_FACTOR = 0.01;
  public static final double MAX_FACTOR = 10_000;

  private final List<String> rows = new ArrayList<>();
  private final StringBuilder row = new StringBuilder();
  private final DoubleArrayList factors = new DoubleArrayList();

  public void add(double factor) {
    boolean digit = factor >= 1 && factor <= 9 && factor == Math.rint(factor);
    if (!factors.isEmpty() || (!digit && factor != WALL)) {
      if (factors.isEmpty()) {
        switchToFactorList();
      }
      factors.add(factor == WALL ? 1 : factor);
    }
    boolean asDigit = factor > 1 && factors.isEmpty();
    row.append(factor == WALL ? '@' : asDigit ? (char) ('0' + (int) factor) : '.');
  }

  public void endRow() {
    rows.add(row.toString());
    row.setLength(0);
  }

  int height() {
    return rows.size();
  }

  public MapDefinition build(@Nullable Frame frame) {
    return Definitions.grid(rows, factors, frame);
  }

  private void switchToFactorList() {
    rows.replaceAll(this::moveDigitsToList);
    row.replace(0, row.length(), moveDigitsToList(row.toString()));
  }

  /** Moves the digits of some cells into the list. */
  private String moveDigitsToList(String cells) {
    cells.chars().forEach(cell -> factors.add(Character.isDigit(cell) ? cell - '0' : 1.0));
    return cells.replaceAll("\\d", ".");
  }
}
