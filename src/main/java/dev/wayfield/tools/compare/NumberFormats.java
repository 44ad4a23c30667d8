package dev.wayfield.tools.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Formats counts, percentages, times and sizes for people. */
final class NumberFormats {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private NumberFormats() {}

  static String count(double count) {
    return String.format(Locale.ROOT, "%,.0f", count);
  }

  static String percent(double share) {
    if (Double.isNaN(share)) {
      return "-";
    }
    return share >= 1
        ? count(100 * share) + "%"
        : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  static String time(double micros) {
    return scaled(micros, "us", "ms", "s");
  }

  static String bytes(long bytes) {
    return scaled((double) bytes, "B", "kB", "MB", "GB");
  }

  private static String rounded(double value) {
    return BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Each unit is a thousand of the one before. */
  private static String scaled(double value, String... units) {
    double shown = Math.rint(value * 10) / 10;
    int unit = 0;
    for (; shown >= 999.5 && unit + 1 < units.length; unit++) {
      shown /= 1000;
    }
    return rounded(shown) + " " + units[unit];
  }
}
