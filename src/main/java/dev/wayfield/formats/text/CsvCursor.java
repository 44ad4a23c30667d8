package dev.wayfield.formats.text;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/** A cursor over the rows of a table that are not blank. Cells come trimmed. */
public final class CsvCursor implements Closeable {
  private static final String PADDING = " \t\r\n\u00a0\u200b\ufeff\u001a";

  private final MapSource source;
  private final Delimiter delimiter;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private List<String> cells = List.of();
  private int writtenCells;
  private long line;

  public CsvCursor(MapSource source, Delimiter delimiter) throws IOException {
    this.source = source;
    this.delimiter = delimiter;
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter.symbol)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get();
    this.parser = format.parse(new LineLimitReader(source, TextFiles.open(source.file())));
    this.records = parser.iterator();
  }

  /** Moves on, and returns false at the end of the file. */
  public boolean next() throws IOException {
    try {
      do {
        line = parser.getCurrentLineNumber() + 1;
        if (!records.hasNext()) {
          return false;
        }
        CSVRecord record = records.next();
        writtenCells = record.size();
        cells = trimmed(record);
      } while (cells.isEmpty());
      return true;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw error("a quote that opens here is never closed", "close or remove it");
      }
      throw e.getCause();
    }
  }

  /** Moves past any title to the header, and returns false if the file has none. */
  public boolean skipToHeader(Predicate<List<String>> isHeader) throws IOException {
    while (next()) {
      if (isHeader.test(cells)) {
        return true;
      }
      source.ignoreTitleLine();
    }
    return false;
  }

  /**
   * Moves to the next data row. It skips comments, and the repeated headers of concatenated files.
   */
  public boolean nextUnder(List<String> headings) throws IOException {
    while (next()) {
      String first = cell(0);
      if (first.equals("#") || first.startsWith("# ") || cells.equals(headings)) {
        source.ignore("comments and repeated headers");
      } else if (cells.size() > headings.size()) {
        throw error(
            "row has " + cells.size() + " cells, but there are " + headings.size() + " columns",
            "put quotes around a value that holds the delimiter");
      } else {
        if (writtenCells < headings.size()) {
          source.note("some rows are shorter than the header; their last cells count as empty");
        }
        return true;
      }
    }
    return false;
  }

  /** The row's cells, up to the last that is not empty. */
  public List<String> cells() {
    return cells;
  }

  /** A cell, which is empty if the row or the table lacks that column. */
  public String cell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  public long line() {
    return line;
  }

  public MapSource source() {
    return source;
  }

  public Delimiter delimiter() {
    return delimiter;
  }

  public MapFormatException error(String cause, String remedy) {
    return source.error(line, cause, remedy);
  }

  private List<String> trimmed(CSVRecord record) {
    List<String> row = new ArrayList<>(record.size());
    for (String raw : record.values()) {
      String cell = StringUtils.strip(raw, PADDING);
      if (!cell.isEmpty() || delimiter != Delimiter.SPACE) {
        // Some systems write an accented letter as two characters, and it must still match.
        row.add(Normalizer.normalize(cell, Normalizer.Form.NFC));
      }
    }
    while (!row.isEmpty() && row.get(row.size() - 1).isEmpty()) {
      row.remove(row.size() - 1);
    }
    return row;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
