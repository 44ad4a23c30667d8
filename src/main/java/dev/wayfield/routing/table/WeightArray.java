package dev.wayfield.routing.table;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.StateNetwork;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A weight for each state. On a grid the weights are <em>narrow</em>: four bytes each, as multiples
 * of a unit that divides them all. A weight that does not fit makes the unit finer, or else makes
 * all weights <em>wide</em>, at eight bytes each.
 */
final class WeightArray {
  /** The narrow form of {@link Network#NO_WAY}. */
  static final int UNREACHED = Integer.MAX_VALUE;

  private static final int[] NOT_NARROW = {};

  private int[] narrow = NOT_NARROW;
  private long @Nullable [] wide;
  private long unit = 1;

  /** Makes every state unreached. */
  void clear(StateNetwork states) {

    int stateCount = states.stateCount();
    if (states.nodes().layout() instanceof GridLayout) {
      narrow = narrow.length == stateCount ? narrow : new int[stateCount];
      Arrays.fill(narrow, UNREACHED);
      wide = null;
      unit = states.commonWeight();
    } else {
      wide = wide != null && wide.length == stateCount ? wide : new long[stateCount];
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

  long get(int state) {
    if (wide != null) {
      return wide[state];
    }
    int units = narrow[state];
    return units == UNREACHED ? Network.NO_WAY : units * unit;
  }

  void invalidate(int state) {
    if (wide != null) {
      wide[state] = Network.NO_WAY;
    } else {
      narrow[state] = UNREACHED;
    }
  }

  void set(int state, long weight) {
    if (wide != null) {
      wide[state] = weight;
      return;
    }
    long units = weight / unit;
    if (units * unit == weight && units < UNREACHED) {
      narrow[state] = (int) units;
    } else {
      makeRoomFor(weight);
      set(state, weight);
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
      Arrays.setAll(
          narrow, state -> narrow[state] == UNREACHED ? UNREACHED : narrow[state] * scale);
      unit = finer;
    } else {
      long[] widened = new long[narrow.length];
      Arrays.setAll(widened, this::get);
      wide = widened;
      narrow = NOT_NARROW;
    }
  }
}
