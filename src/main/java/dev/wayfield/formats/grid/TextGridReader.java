package dev.wayfield.formats.grid;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.FileLimits;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.LineCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Reads grids with one letter for each cell: Moving AI maps, and the same rows with no header. */
public final class TextGridReader {
  private static final String CELL_LETTERS = ".GS@OTW#123456789gsotw";

  private TextGridReader() {}

  public static MapDefinition readMovingAi(MapSource source) throws IOException {
    try (LineCursor lines = new LineCursor(source)) {
      Size size = readHeader(source, lines);
      List<String> rows = new ArrayList<>();
      while (lines.next()) {
        if (rows.size() == size.height) {
          String cause = "there are more rows than the " + size.height + " that the header says";
          throw lines.error(cause, "fix the rows or the height");
        }
        // Warehouse maps mark their pick and drop points with E.
        String cells = StringUtils.replaceChars(lines.text(), "Ee", "..");
        rows.add(row(lines, cells, size.width, "the header says", "fix the row or the width"));
      }
      if (rows.size() < size.height) {
        String cause = "the file ends after " + rows.size() + " rows, but the header says ";
        throw lines.error(cause + size.height, "fix the rows or the height");
      }
      return Definitions.grid(rows, List.of(), null);
    }
  }

  public static MapDefinition readRows(MapSource source) throws IOException {
    try (LineCursor lines = new LineCursor(source)) {
      List<String> rows = new ArrayList<>();
      while (lines.next()) {
        if (rows.isEmpty() && isTitle(lines.text())) {
          source.ignoreTitleLine();
          continue;
        }
        int width = (rows.isEmpty() ? lines.text() : rows.get(0)).length();
        FileLimits.checkGrid(source, lines.number(), width, rows.size() + 1L);
        rows.add(
            row(lines, lines.text(), width, "the first row has", "give every row the same length"));
      }
      if (rows.isEmpty()) {
        throw source.error("there are no rows of cells", "write . for open and # for a wall");
      }
      return Definitions.grid(rows, List.of(), null);
    }
  }

  /** This is lenient, so that a row with a wrong letter still gets this reader's error message. */
  public static boolean looksLikeRow(String line) {
    long cells = line.chars().filter(c -> isCell(c) || c == '0').count();
    boolean table = StringUtils.containsAny(line, ",;|\t") || line.matches(".*\\d +\\d.*");
    return !table && !isTitle(line) && cells * 2 >= StringUtils.deleteWhitespace(line).length();
  }

  private static boolean isRow(String line) {
    return StringUtils.containsOnly(line, CELL_LETTERS);
  }

  /**
   * A title must contain words. A first row with a typing error is then rejected, and not skipped
   * as a title.
   */
  private static boolean isTitle(String line) {
    long otherLetters =
        line.chars().filter(c -> Character.isLetter(c) && !isCell(c)).distinct().count();
    long cellSymbols = line.chars().filter(c -> c == '.' || c == '#' || c == '@').count();
    return otherLetters >= 2 && cellSymbols * 3 <= line.length();
  }

  private static boolean isCell(int letter) {
    return CELL_LETTERS.indexOf(letter) >= 0;
  }

  private static String row(
      LineCursor lines, String row, long width, String widthSource, String remedy) {
    for (int x = 0; x < row.length(); x++) {
      if (!isCell(row.charAt(x))) {
        throw lines.error(
            "character " + (x + 1) + " is " + quote(row.substring(x, x + 1)) + ", not a cell",
            "use . G S for open, @ O T W # for walls, and 1 to 9 for costs");
      }
    }
    if (row.length() != width) {
      throw lines.error(
          "row has " + row.length() + " cells, but " + widthSource + " " + width, remedy);
    }
    return row.toUpperCase(Locale.ROOT);
  }

  private record Size(long width, long height) {}

  private static Size readHeader(MapSource source, LineCursor lines) throws IOException {
    Long width = null;
    Long height = null;
    while (lines.next()) {
      String[] words = lines.words();
      String keyword = lines.keyword();
      if (words.length == 2 && keyword.equals("width")) {
        width = lines.whole(words[1], "the width");
      } else if (words.length == 2 && keyword.equals("height")) {
        height = lines.whole(words[1], "the height");
      } else if (words.length == 2 && keyword.equals("type")) {
        if (!words[1].equalsIgnoreCase("octile")) {
          source.note("ignored the type " + quote(words[1]) + "; --moves sets how agents move");
        }
      } else if (words.length == 1 && keyword.equals("map")) {
        if (width == null || height == null) {
          String missing = width == null ? "width" : "height";
          throw lines.error("the header has no " + missing, "add a line '" + missing + " N'");
        }
        return new Size(width, height);
      } else if (isRow(lines.text())) {
        break;
      } else {
        source.ignoreTitleLine();
      }
      if (width != null && height != null) {
        FileLimits.checkGrid(source, lines.number(), width, height);
      }
    }
    throw lines.error("the header does not end with the line 'map'", "add it above the first row");
  }
}
