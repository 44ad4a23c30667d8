package dev.wayfield.formats.grid;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CostCells;
import dev.wayfield.formats.text.CsvCursor;
import dev.wayfield.formats.text.CsvNumbers;
import dev.wayfield.formats.text.Delimiter;
import dev.wayfield.formats.text.TextSample;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a table with one cost factor for each cell of a grid. */
public final class CostCsvReader {
  private static final String WALL_HINT = "mark a wall with 0, # or X";

  private final MapSource source;
  private final CsvCursor csv;
  private final CsvNumbers numbers;
  private final GridBuilder grid = new GridBuilder();

  /** 1 if the rows have labels, as a data frame writes them. */
  private int firstColumn;

  private boolean hasZero;
  private boolean onlyZeroAndOne = true;

  private CostCsvReader(MapSource source, CsvCursor csv) {
    this.source = source;
    this.csv = csv;
    this.numbers = new CsvNumbers(csv, column -> true);
  }

  public static MapDefinition read(MapSource source) throws IOException {
    try (CsvCursor csv = new CsvCursor(source, Delimiter.of(TextSample.of(source)))) {
      return new CostCsvReader(source, csv).readRows();
    }
  }

  private MapDefinition readRows() throws IOException {
    int width = 0;
    while (csv.next()) {
      if (grid.height() == 0 && skipHeading()) {
        continue;
      }
      int cells = csv.cells().size() - firstColumn;
      if (grid.height() == 0) {
        width = cells;
      } else if (cells != width) {
        String cause = "row has " + cells + " cells, but the first row has " + width;
        throw csv.error(cause, "fill in every cell, and " + WALL_HINT);
      }
      FileLimits.checkGrid(source, csv.line(), width, grid.height() + 1L);
      for (int column = firstColumn; column < csv.cells().size(); column++) {
        grid.add(factor(column));
      }
      grid.endRow();
    }
    if (grid.height() == 0) {
      throw source.error("there are no rows of costs", "give each cell a number");
    }
    if (hasZero && onlyZeroAndOne && source.options().wallValue() == null) {
      source.note("read 0 as a wall and 1 as open; for the reverse, pass --wall-value 1");
    }
    return grid.build(null);
  }

  /**
   * Skips a title or column headings. A first row with a typing error is not skipped, so that it is
   * reported.
   */
  private boolean skipHeading() {
    List<String> cells = csv.cells();
    if (cells.get(0).isEmpty() && isSequence(cells.subList(1, cells.size()))) {
      firstColumn = 1;
      source.note("ignored the numbers of the rows and columns");
      return true;
    }
    boolean startsWithText = !cells.get(0).isEmpty() && !CostCells.isCell(cells.get(0));
    boolean comment = cells.get(0).equals("#") && csv.delimiter() == Delimiter.SPACE;
    long data = cells.stream().filter(CostCells::isCell).count();
    if (data == 0 || ((startsWithText || comment) && data * 2 <= cells.size())) {
      source.ignoreTitleLine();
      return true;
    }
    if (cells.size() > 2 && cells.get(0).equals("0") && isSequence(cells)) {
      source.note("read line " + csv.line() + " as costs; remove it if it numbers the columns");
    }
    return false;
  }

  private static boolean isSequence(List<String> cells) {
    int first = cells.get(0).equals("0") ? 0 : 1;
    return IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).equals(Integer.toString(first + i)));
  }

  private double factor(int column) throws IOException {
    String cell = csv.cell(column);
    String place = "column " + (column + 1);
    if (cell.isEmpty()) {
      throw csv.error(place + " is empty", "give it a cost, or " + WALL_HINT);
    }
    if (CostCells.isSymbol(cell)) {
      return cell.equals(".") ? 1 : GridBuilder.WALL;
    }
    double cost = numbers.read(column, place);
    hasZero |= cost == 0;
    onlyZeroAndOne &= cost == 0 || cost == 1;
    Double wall = source.options().wallValue();
    if (cost == (wall == null ? 0 : wall)) {
      return GridBuilder.WALL;
    }
    if (cost == 0) {
      return 1;
    }
    if (cost < GridBuilder.MIN_FACTOR || cost > GridBuilder.MAX_FACTOR) {
      String fault = cost < 0 ? "negative" : "outside 0.01 to 10,000";
      throw csv.error(
          "the cost " + quote(cell) + " in " + place + " is " + fault,
          "fix it, or pass --wall-value " + Descriptions.plain(cost) + " if it marks a wall");
    }
    return cost;
  }
}
