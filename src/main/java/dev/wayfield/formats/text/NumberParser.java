package dev.wayfield.formats.text;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Parses the numbers of text files. */
public final class NumberParser {
  /** Java's own parser also takes {@code 1d}, {@code 0x1p3} and {@code NaN}. */
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?+(?:\\d++[.,]?+\\d*+|[.,]\\d++)(?:[eE][-+]?+\\d++)?+");

  private static final double MAX_EXACT_INTEGER = 0x1p53;

  private static final char[] DIGITS = "0123456789".toCharArray();
  private static final int MAX_LONG_DIGITS = 18;

  private NumberParser() {}

  /** The value of a number with a decimal point or comma; NaN if it is not a finite number. */
  public static double parse(String text) {
    if (isDigits(text)) {
      return (double) Long.parseLong(text);
    }
    if (!DECIMAL.matcher(text).matches()) {
      return Double.NaN;
    }
    double value = Double.parseDouble(text.replace(',', '.'));
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** Whether a text has only digits. Most numbers in large files do, and they take a fast path. */
  static boolean isDigits(String text) {
    return !text.isEmpty()
        && text.length() <= MAX_LONG_DIGITS
        && StringUtils.containsOnly(text, DIGITS);
  }

  static boolean isWhole(double value) {
    return value == Math.rint(value) && Math.abs(value) <= MAX_EXACT_INTEGER;
  }
}
