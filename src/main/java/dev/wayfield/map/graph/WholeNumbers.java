package dev.wayfield.map.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole numbers that are not negative. They take four bytes each, unless any needs more. */
final class WholeNumbers {
  private static final double LIMIT = 0x1p32;

  /** Unsigned. Empty if any is too large. */
  private final int[] small;

  private final double @Nullable [] large;

  /** The array may be kept. */
  WholeNumbers(double[] values) {
    large = Arrays.stream(values).allMatch(value -> value < LIMIT) ? null : values;
    small =
        large == null
            ? Arrays.stream(values).mapToInt(value -> (int) (long) value).toArray()
            : new int[0];
  }

  double get(int index) {
    return large == null ? (double) Integer.toUnsignedLong(small[index]) : large[index];
  }

  long getLong(int index) {
    return large == null ? Integer.toUnsignedLong(small[index]) : (long) large[index];
  }
}
