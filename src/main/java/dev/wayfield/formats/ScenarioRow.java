package dev.wayfield.formats;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.text.LineCursor;
import dev.wayfield.formats.text.NumberParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One row of a Moving AI scenario: a query on a grid or a mesh, and its published length.
 *
 * @param line where the row stands in its file
 */
public record ScenarioRow(long line, Place from, Place to, double length) {
  private static final String COLUMNS = "bucket map width height sx sy gx gy length";
  private static final int COLUMN_COUNT = 9;

  /**
   * Reads every row of a {@code .scen} file.
   *
   * @throws MapFormatException if the file cannot be read, or has no rows
   */
  public static List<ScenarioRow> read(Path file) {
    MapSource source = new MapSource(file, new ReadOptions());
    List<ScenarioRow> rows = new ArrayList<>();
    try (LineCursor lines = new LineCursor(source)) {
      while (lines.next()) {
        // The version line, a title or column names may come before the first bucket number.
        boolean heading = rows.isEmpty() && Double.isNaN(NumberParser.parse(lines.keyword()));
        if (!heading && !lines.text().startsWith("#")) {
          rows.add(row(lines));
        }
      }
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
    if (rows.isEmpty()) {
      throw source.error("there are no scenario rows", "each row must be: " + COLUMNS);
    }
    return rows;
  }

  /** Whether a cost is the published length, which files round to as little as two decimals. */
  public boolean matches(double cost) {
    return Math.abs(cost - length) <= 0.005 + 1e-5 * length;
  }

  private static ScenarioRow row(LineCursor lines) {
    String[] words = lines.words();
    if (words.length < COLUMN_COUNT) {
      String cause = "row has " + words.length + " columns, not " + COLUMN_COUNT;
      throw lines.error(cause, "each row must be: " + COLUMNS);
    }
    // Counted from the end, since the map's path may hold spaces.
    int end = words.length;
    lines.whole(words[end - 7], "the width");
    lines.whole(words[end - 6], "the height");
    Place from = place(lines, words[end - 5], words[end - 4], "the start");
    Place to = place(lines, words[end - 3], words[end - 2], "the goal");
    double length = lines.decimal(words[end - 1], "the length");
    if (length < 0) {
      throw lines.error("the length " + words[end - 1] + " is negative", "fix the value");
    }
    return new ScenarioRow(lines.number(), from, to, length);
  }

  private static Place place(LineCursor lines, String x, String y, String end) {
    return Places.at(lines.decimal(x, end + "'s x"), lines.decimal(y, end + "'s y"));
  }
}
