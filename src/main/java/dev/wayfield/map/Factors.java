package dev.wayfield.map;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Cost factors, held as whole hundredths so that all sums of costs are exact. */
public final class Factors {
  public static final int ONE = 100;
  static final int MIN = 1;
  public static final int MAX = 1_000_000;

  private Factors() {}

  public static boolean isInRange(double factor) {
    return factor >= 0.01 && factor <= 10_000;
  }

  public static int of(double factor) {
    if (!isInRange(factor)) {
      throw new MapException("factor " + factor + " is outside 0.01 to 10,000");
    }
    return (int) Math.round(factor * ONE);
  }

  /** The product, clamped to the range. It is rounded only once, so the order does not matter. */
  public static int product(int first, int... others) {
    BigDecimal product = BigDecimal.valueOf(first);
    for (int other : others) {
      product = product.multiply(BigDecimal.valueOf(other, 2));
    }
    BigDecimal rounded = product.setScale(0, RoundingMode.HALF_UP);
    return Math.max(MIN, rounded.min(BigDecimal.valueOf(MAX)).intValueExact());
  }
}
