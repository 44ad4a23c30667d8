package dev.wayfield.map.mesh;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Turns a radius into a mesh's {@link Profile} and back. A profile keeps six significant digits.
 */
final class MeshRadius {
  private static final MathContext DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);
  private static final int DIGITS_RANGE = 1_000_000;

  /** Keeps the exponent of the smallest tolerance positive. */
  private static final int EXPONENT_BIAS = 100;

  private MeshRadius() {}

  /** It rises with the radius, which must be positive. */
  static int encode(double radius) {
    BigDecimal rounded = new BigDecimal(radius).round(DIGITS);
    rounded = rounded.setScale(rounded.scale() + DIGITS.getPrecision() - rounded.precision());
    return (EXPONENT_BIAS - rounded.scale()) * DIGITS_RANGE + rounded.unscaledValue().intValue();
  }

  static double decode(int code) {
    return BigDecimal.valueOf(code % DIGITS_RANGE, EXPONENT_BIAS - code / DIGITS_RANGE)
        .doubleValue();
  }
}
