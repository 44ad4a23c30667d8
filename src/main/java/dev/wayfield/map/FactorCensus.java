package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.Int2IntRBTreeMap;
import it.unimi.dsi.fastutil.ints.IntIterator;
import java.math.BigInteger;

/**
 * Counts the factors of all elements that are not permanent walls. Those under a closing overlay
 * count too, since an agent that is led out crosses them.
 */
final class FactorCensus {
  private final Int2IntRBTreeMap countByFactor = new Int2IntRBTreeMap();
  private int cheapest = Factors.ONE;
  private long count;
  private long sum;

  /** Counts {@code elements} more of this factor, or fewer if that is negative. */
  void add(int factor, int elements) {
    if (countByFactor.addTo(factor, elements) + elements == 0) {
      countByFactor.remove(factor);
    }
    count += elements;
    sum += (long) factor * elements;
    cheapest = countByFactor.isEmpty() ? Factors.ONE : countByFactor.firstIntKey();
  }

  int cheapest() {
    return cheapest;
  }

  boolean isUniform() {
    return countByFactor.size() <= 1;
  }

  /** The mean factor, in units of the largest number that divides them all. */
  long meanInCommonUnits() {
    BigInteger divisor = BigInteger.valueOf(cheapest);
    IntIterator factors = countByFactor.keySet().iterator();
    while (factors.hasNext() && divisor.intValue() > 1) {
      divisor = divisor.gcd(BigInteger.valueOf(factors.nextInt()));
    }
    return sum / Math.max(1, count) / divisor.intValue();
  }
}
