package dev.wayfield.map.network;

import dev.wayfield.map.Factors;
import it.unimi.dsi.fastutil.ints.Int2IntRBTreeMap;
import it.unimi.dsi.fastutil.ints.IntIterator;
import java.math.BigInteger;

/**
 * Counts the factors of all elements that are not permanent walls. Those under a closing overlay
 * count too, since an agent that is led out crosses them.
 */
public final class FactorHistogram {
  private static final int UNKNOWN = 0;

  private final Int2IntRBTreeMap countByFactor = new Int2IntRBTreeMap();
  private int cheapest = Factors.ONE;
  private int common = UNKNOWN;
  private int usual = UNKNOWN;
  private boolean usualIsStale = true;
  private long count;
  private long sum;

  /** Counts {@code elements} more of this factor, or fewer if that is negative. */
  void add(int factor, int elements) {
    int before = countByFactor.addTo(factor, elements);
    if (before + elements == 0) {
      countByFactor.remove(factor);
    }
    if (before == 0 || before + elements == 0) {
      common = UNKNOWN;
    }
    usualIsStale = true;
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

  long count() {
    return count;
  }

  /** The factor of at least three in four elements, or 0 if there is none. */
  int usual() {
    if (usualIsStale && !isUsual(usual)) {
      usual = countByFactor.keySet().intStream().filter(this::isUsual).findFirst().orElse(UNKNOWN);
    }
    usualIsStale = false;
    return usual;
  }

  private boolean isUsual(int factor) {
    return count > 0 && 4L * countByFactor.get(factor) >= 3 * count;
  }

  public int mean() {
    return count == 0 ? Factors.ONE : (int) (sum / count);
  }

  /** The greatest common divisor of the factors. */
  public int common() {
    if (common == UNKNOWN) {
      BigInteger divisor = BigInteger.valueOf(cheapest);
      IntIterator factors = countByFactor.keySet().iterator();
      while (factors.hasNext() && divisor.intValue() > 1) {
        divisor = divisor.gcd(BigInteger.valueOf(factors.nextInt()));
      }
      common = divisor.intValue();
    }
    return common;
  }
}
