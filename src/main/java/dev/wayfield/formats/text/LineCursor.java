package dev.wayfield.formats.text;

import static dev.wayfield.formats.source.MapSource.quote;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** A cursor over the non-blank lines of a text. Its errors name the current line. */
public final class LineCursor implements Closeable {
  private static final String SEPARATORS = " \t;\u00a0\ufeff";

  private final MapSource source;
  private final BufferedReader reader;
  private String text = "";
  private long number;

  public LineCursor(MapSource source) throws IOException {
    this.source = source;
    this.reader = new BufferedReader(new LineLimitReader(source, TextFiles.open(source.file())));
  }

  /** Moves on, and returns false at the end of the file. */
  public boolean next() throws IOException {
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      number++;
      text = trim(line);
      if (!text.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Removes the padding that editors and spreadsheets add, and the DOS end-of-file character. */
  static String trim(String line) {
    return StringUtils.strip(line, SEPARATORS + "\f\u001a");
  }

  public static String[] words(String line) {
    return StringUtils.split(line, SEPARATORS);
  }

  public String[] words() {
    return words(text);
  }

  /** The line's first word, in lower case. */
  public String keyword() {
    int end = StringUtils.indexOfAny(text, SEPARATORS);
    return (end < 0 ? text : text.substring(0, end)).toLowerCase(Locale.ROOT);
  }

  public String text() {
    return text;
  }

  public long number() {
    return number;
  }

  public double decimal(String word, String meaning) {
    double value = NumberParser.parse(word);
    if (Double.isNaN(value)) {
      throw error(meaning + " is " + quote(word) + ", which is not a number", "fix the value");
    }
    return value;
  }

  public long whole(String word, String meaning) {
    double value = decimal(word, meaning);
    if (value != Math.rint(value)) {
      throw error(meaning + " is " + quote(word) + ", which is not whole", "fix the value");
    }
    return (long) value;
  }

  public MapFormatException error(String cause, String remedy) {
    return source.error(number, cause, remedy);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
