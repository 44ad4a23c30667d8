package dev.wayfield.formats.graph;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.CsvColumn;
import dev.wayfield.formats.text.CsvCursor;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The header of an edge list or a node list. It gives access to the cells of each row by column.
 */
final class CsvHeader {
  private final CsvCursor csv;
  private final List<String> headings;
  private final Map<CsvColumn, Integer> indexes = new EnumMap<>(CsvColumn.class);

  /** Looks for the wanted columns among the headings, and notes the others as ignored. */
  CsvHeader(CsvCursor csv, List<String> headings, List<CsvColumn> wanted) {
    this.csv = csv;
    this.headings = headings;
    var choice = new ColumnChoice(csv.source());
    // A table with a cost for each direction says by them which are open.
    boolean costsSayDirection = choice.has(CsvColumn.REVERSE_COST, headings);
    for (CsvColumn column : wanted) {
      String chosen = choice.heading(column);
      if (chosen != null && !choice.has(column, headings)) {
        throw csv.error(
            "there is no column " + quote(chosen),
            "choose from " + headings.stream().map(MapSource::quote).toList());
      }
      boolean direction = column == CsvColumn.ONE_WAY || column == CsvColumn.TWO_WAY;
      if (chosen != null || !(direction && costsSayDirection)) {
        indexes.put(column, choice.indexIn(column, headings));
      }
    }
    List<String> names = headings.stream().map(CsvColumn::normalise).toList();
    for (int i = 0; i < headings.size(); i++) {
      String heading = quote(headings.get(i));
      if (indexes.containsValue(i)
          && names.lastIndexOf(names.get(i)) != i
          && !choice.isChosen(headings.get(i))) {
        throw csv.error("there are two columns " + heading, "remove or rename one");
      }
      if (!indexes.containsValue(i) && !headings.get(i).isEmpty()) {
        csv.source().note("ignored the column " + heading);
      }
    }
  }

  /** Reads up to the header, past any title. */
  static CsvHeader find(
      CsvCursor csv, Predicate<List<String>> isHeader, List<CsvColumn> wanted, String example)
      throws IOException {
    while (csv.next()) {
      if (isHeader.test(csv.cells())) {
        return new CsvHeader(csv, csv.cells(), wanted);
      }
      csv.source().ignoreTitleLine();
    }
    throw csv.source().error("there is no header", "start with a line such as " + example);
  }

  /**
   * Moves to the next data row. It skips comments, and the repeated headers of concatenated files.
   */
  boolean nextRow() throws IOException {
    while (csv.next()) {
      String first = csv.cell(0);
      if (first.equals("#") || first.startsWith("# ") || csv.cells().equals(headings)) {
        csv.source().ignore("comments and repeated headers");
      } else if (csv.cells().size() > headings.size()) {
        throw csv.error(
            "row has "
                + csv.cells().size()
                + " cells, but there are "
                + headings.size()
                + " columns",
            "put quotes around a value that holds the delimiter");
      } else {
        if (csv.writtenCells() < headings.size()) {
          csv.source()
              .note("some rows are shorter than the header; their last cells count as empty");
        }
        return true;
      }
    }
    return false;
  }

  int index(CsvColumn column) {
    return indexes.getOrDefault(column, CsvColumn.ABSENT);
  }

  boolean has(CsvColumn column) {
    return index(column) != CsvColumn.ABSENT;
  }

  /** The current row's cell, or an empty one. */
  String cell(CsvColumn column) {
    return csv.cell(index(column));
  }

  String required(CsvColumn column) {
    if (cell(column).isEmpty()) {
      String cause = "the row has nothing under " + quote(headings.get(index(column)));
      throw csv.error(cause, "fill it in or remove the row");
    }
    return cell(column);
  }
}
