package dev.wayfield.formats.text;

import java.util.Locale;
import java.util.Set;

/** Recognises the cells of a cost table. Delimiter and format detection need this too. */
public final class CostCells {
  private static final Set<String> WALLS = Set.of("#", "@", "x", "inf", "infinity");

  private CostCells() {}

  /** Whether a cell is a symbol for a wall or for open ground, as in a text grid. */
  public static boolean isSymbol(String cell) {
    return cell.equals(".") || WALLS.contains(cell.toLowerCase(Locale.ROOT));
  }

  public static boolean isCell(String cell) {
    return isSymbol(cell) || CsvNumbers.isNumber(cell);
  }
}
