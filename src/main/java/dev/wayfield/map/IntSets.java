package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.lang3.math.NumberUtils;

/** Sets of nodes or elements as sorted arrays, which are compact and have one order. */
public final class IntSets {
  private IntSets() {}

  public static int[] sortedDistinct(IntArrayList values) {
    int[] sorted = values.toIntArray();
    if (isDense(sorted)) {
      var present = new BitSet();
      for (int value : sorted) {
        present.set(value);
      }
      return present.stream().toArray();
    }
    Arrays.sort(sorted);
    int count = 0;
    for (int value : sorted) {
      if (count == 0 || value != sorted[count - 1]) {
        sorted[count++] = value;
      }
    }
    return count == sorted.length ? sorted : Arrays.copyOf(sorted, count);
  }

  /** Whether marking them in a bit set is quicker than sorting, as for a feed's edges. */
  private static boolean isDense(int[] values) {
    return values.length >= 1024
        && NumberUtils.min(values) >= 0
        && NumberUtils.max(values) / 256 < values.length;
  }

  public static boolean contains(int[] set, int value) {
    return set.length == 1 ? set[0] == value : Arrays.binarySearch(set, value) >= 0;
  }

  /**
   * Whether the set also holds the consecutive values at {@code first} to {@code last}, plus {@code
   * shift}.
   */
  public static boolean containsRange(int[] set, int first, int last, int shift) {
    int start = Arrays.binarySearch(set, set[first] + shift);
    int end = start + last - first;
    return start >= 0 && end < set.length && set[end] == set[last] + shift;
  }
}
