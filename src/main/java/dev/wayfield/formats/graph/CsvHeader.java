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
    if (!csv.skipToHeader(isHeader)) {
      throw csv.source().error("there is no header", "start with a line such as " + example);
    }
    return new CsvHeader(csv, csv.cells(), wanted);
  }

  boolean nextRow() throws IOException {
    return csv.nextUnder(headings);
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
