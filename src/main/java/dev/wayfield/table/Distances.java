package dev.wayfield.table;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.GridLayout;
import dev.wayfield.map.Network;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A weight for each node. On a grid they are held in four bytes, as multiples of a unit that
 * divides them all. A weight that does not fit refines the unit, or widens all to eight bytes.
 */
final class Distances {
  /** In narrow form, {@link Network#NO_WAY}. */
  static final int UNREACHED = Integer.MAX_VALUE;

  private static final int[] NOT_NARROW = {};

  private int[] narrow = NOT_NARROW;
  private long @Nullable [] wide;
  private long unit = 1;

  /** Makes every node unreached. */
  void clear(Network network) {
    int nodeCount = network.nodeCount();
    if (network.layout() instanceof GridLayout) {
      narrow = narrow.length == nodeCount ? narrow : new int[nodeCount];
      Arrays.fill(narrow, UNREACHED);
      wide = null;
      unit = network.commonFactor();
    } else {
      wide = wide != null && wide.length == nodeCount ? wide : new long[nodeCount];
      Arrays.fill(wide, Network.NO_WAY);
    }
  }

  /** Whether {@link #narrow} holds the weights, in multiples of {@link #unit}. */
  boolean isNarrow() {
    return wide == null;
  }

  long unit() {
    return unit;
  }

  long[] wide() {
    return requireNonNull(wide);
  }

  int[] narrow() {
    return narrow;
  }

  long get(int node) {
    if (wide != null) {
      return wide[node];
    }
    int units = narrow[node];
    return units == UNREACHED ? Network.NO_WAY : units * unit;
  }

  void forget(int node) {
    if (wide != null) {
      wide[node] = Network.NO_WAY;
    } else {
      narrow[node] = UNREACHED;
    }
  }

  void set(int node, long weight) {
    if (wide != null) {
      wide[node] = weight;
      return;
    }
    long units = weight / unit;
    if (units * unit == weight && units < UNREACHED) {
      narrow[node] = (int) units;
    } else {
      makeRoomFor(weight);
      set(node, weight);
    }
  }

  long bytes() {
    return wide != null ? 8L * wide.length : 4L * narrow.length;
  }

  private void makeRoomFor(long weight) {
    long finer = BigInteger.valueOf(unit).gcd(BigInteger.valueOf(weight)).longValue();
    long largest = weight;
    for (int units : narrow) {
      largest = units == UNREACHED ? largest : Math.max(largest, units * unit);
    }
    if (largest / finer < UNREACHED) {
      int scale = (int) (unit / finer);
      Arrays.setAll(narrow, node -> narrow[node] == UNREACHED ? UNREACHED : narrow[node] * scale);
      unit = finer;
    } else {
      long[] widened = new long[narrow.length];
      Arrays.setAll(widened, this::get);
      wide = widened;
      narrow = NOT_NARROW;
    }
  }
}
