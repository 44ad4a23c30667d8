package dev.wayfield.formats.text;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.formats.source.ReadOptions.DecimalMark;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's numbers as spreadsheets write them, with either decimal mark and with thousands
 * grouped. {@code 1,234} could be either, so the table's other numbers must tell which.
 */
public final class CsvNumbers {
  private static final Pattern GROUPING_SPACE =
      Pattern.compile("(?<=\\d)[ '\\u2019\\u00a0\\u202f](?=\\d{3}(?!\\d))");
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern COMMA_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(?:,\\d{3}){1,6}(?:\\.\\d*)?");
  private static final Pattern POINT_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(?:\\.\\d{3}){1,6}(?:,\\d*)?");

  private final CsvCursor csv;
  private final IntPredicate holdsNumbers;
  private @Nullable Set<DecimalMark> marksInUse;

  /** {@code holdsNumbers} picks the columns that are scanned to resolve an ambiguous number. */
  public CsvNumbers(CsvCursor csv, IntPredicate holdsNumbers) {
    this.csv = csv;
    this.holdsNumbers = holdsNumbers;
  }

  /** The number in a column of the current row. */
  public double read(int column, String meaning) throws IOException {
    String text = csv.cell(column);
    if (NumberParser.isDigits(text)) {
      return NumberParser.parse(text);
    }
    double value =
        parse(text, AMBIGUOUS.matcher(text).matches() ? resolveMark(text) : markOf(text));
    if (Double.isNaN(value)) {
      throw csv.error(meaning + " is " + quote(text) + ", which is not a number", "fix the value");
    }
    return value;
  }

  public static boolean isNumber(String text) {
    return !Double.isNaN(parse(text, markOf(text)));
  }

  private static double parse(String text, @Nullable DecimalMark mark) {
    String digits = GROUPING_SPACE.matcher(text.replace('\u2212', '-')).replaceAll("");
    if (mark == DecimalMark.POINT && COMMA_GROUPS.matcher(digits).matches()) {
      return NumberParser.parse(digits.replace(",", ""));
    }
    if (mark == DecimalMark.COMMA && POINT_GROUPS.matcher(digits).matches()) {
      return NumberParser.parse(digits.replace(".", ""));
    }
    return NumberParser.parse(digits);
  }

  /** The decimal mark that a number implies by itself, if any. */
  private static @Nullable DecimalMark markOf(String text) {
    boolean comma = text.indexOf(',') >= 0;
    if ((!comma && text.indexOf('.') < 0) || AMBIGUOUS.matcher(text).matches()) {
      return null;
    }
    if (COMMA_GROUPS.matcher(text).matches()) {
      return DecimalMark.POINT;
    }
    return comma || POINT_GROUPS.matcher(text).matches() ? DecimalMark.COMMA : DecimalMark.POINT;
  }

  private DecimalMark resolveMark(String text) throws IOException {
    DecimalMark chosen = csv.source().options().decimalMark();
    if (chosen != null) {
      return chosen;
    }
    if (marksInUse == null) {
      marksInUse = scanMarks();
    }
    if (marksInUse.size() == 1) {
      return marksInUse.iterator().next();
    }
    // Locales that separate cells with semicolons use the point to group thousands.
    if (marksInUse.isEmpty() && text.contains(".") && csv.delimiter() != Delimiter.SEMICOLON) {
      return DecimalMark.POINT;
    }
    String meanings = text.replace(',', '.') + " or " + text.replaceAll("[.,]", "");
    throw csv.error(
        quote(text) + " is ambiguous: it could mean " + meanings,
        "say which with --decimal-mark point or --decimal-mark comma");
  }

  private Set<DecimalMark> scanMarks() throws IOException {
    Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    try (CsvCursor again = new CsvCursor(csv.source(), csv.delimiter())) {
      while (again.next()) {
        for (int column = 0; column < again.cells().size(); column++) {
          DecimalMark mark = holdsNumbers.test(column) ? markOf(again.cell(column)) : null;
          if (mark != null && isNumber(again.cell(column))) {
            marks.add(mark);
          }
        }
      }
    }
    return marks;
  }
}
