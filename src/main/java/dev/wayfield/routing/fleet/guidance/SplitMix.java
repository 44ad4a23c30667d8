package dev.wayfield.routing.fleet.guidance;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * Random numbers that follow from a seed alone, on every machine and version of Java (Steele, Lea
 * and Flood, 2014).
 */
public final class SplitMix {
  private long state;

  public SplitMix(long seed) {
    state = HashCommon.murmurHash3(seed);
  }

  /** From 0 up to the bound. */
  public int next(int bound) {
    state += 0x9e3779b97f4a7c15L;
    return (int) (((HashCommon.murmurHash3(state) >>> 32) * bound) >>> 32);
  }
}
