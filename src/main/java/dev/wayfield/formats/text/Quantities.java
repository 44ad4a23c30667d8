package dev.wayfield.formats.text;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Parses measures as OpenStreetMap writes them, in lower case: a number, with a unit unless that is
 * the usual one. Each method gives NaN for any other text.
 */
public final class Quantities {
  public static final double KMH_PER_METRE_A_SECOND = 3.6;

  private static final double METRES_A_FOOT = 0.3048;
  private static final Pattern MEASURE =
      Pattern.compile("(\\d{1,9}(?:[.,]\\d{1,20})?) ?([a-z/]{0,6})");
  private static final Pattern FEET_AND_INCHES = Pattern.compile("(\\d{1,4})' ?(?:(\\d{1,2})\"?)?");

  private static final Map<String, Double> KMH =
      Map.of(
          "",
          1.0,
          "km/h",
          1.0,
          "kmh",
          1.0,
          "kph",
          1.0,
          "mph",
          1.609344,
          "knots",
          1.852,
          "m/s",
          KMH_PER_METRE_A_SECOND);
  private static final Map<String, Double> METRES =
      Map.of("", 1.0, "m", 1.0, "cm", 0.01, "mm", 0.001, "ft", METRES_A_FOOT);
  private static final Map<String, Double> TONNES =
      Map.of("", 1.0, "t", 1.0, "kg", 0.001, "lbs", 0.00045359237, "st", 0.90718474);

  private Quantities() {}

  public static double kmh(String text) {
    return parse(text, KMH);
  }

  public static double metres(String text) {
    Matcher imperial = FEET_AND_INCHES.matcher(text);
    return imperial.matches()
        ? (NumberUtils.toInt(imperial.group(1)) + NumberUtils.toInt(imperial.group(2)) / 12.0)
            * METRES_A_FOOT
        : parse(text, METRES);
  }

  public static double tonnes(String text) {
    return parse(text, TONNES);
  }

  private static double parse(String text, Map<String, Double> units) {
    Matcher measure = MEASURE.matcher(text);
    return measure.matches()
        ? NumberParser.parse(measure.group(1)) * units.getOrDefault(measure.group(2), Double.NaN)
        : Double.NaN;
  }
}
