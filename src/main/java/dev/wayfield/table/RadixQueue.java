package dev.wayfield.table;

import java.util.Arrays;

/**
 * A priority queue for Dijkstra's algorithm, which never adds a weight below the last one taken.
 * Bucket {@code b} holds the weights whose highest bit that differs from that one's is bit {@code b
 * - 1}, so an entry only ever moves to lower buckets.
 *
 * <p>Bits below the lightest arc are ignored. Nodes that differ only in those cannot improve each
 * other, so their order is no matter.
 */
final class RadixQueue {
  /** Each bucket is a stack of pairs: a weight, then its node. */
  private final long[][] buckets = new long[Long.SIZE][16];

  private final int[] sizes = new int[Long.SIZE];
  private long occupied;
  private int ignoredBits;
  private long floor;
  private long poppedWeight;

  void reset(long lightestArc) {
    for (; occupied != 0; occupied &= occupied - 1) {
      sizes[Long.numberOfTrailingZeros(occupied)] = 0;
    }
    ignoredBits = 63 - Long.numberOfLeadingZeros(lightestArc);
    floor = 0;
  }

  boolean isEmpty() {
    return occupied == 0;
  }

  void add(int node, long weight) {
    int bucket = Long.SIZE - Long.numberOfLeadingZeros((weight >> ignoredBits) ^ floor);
    int size = sizes[bucket];
    if (size == buckets[bucket].length) {
      buckets[bucket] = Arrays.copyOf(buckets[bucket], 2 * size);
    }
    buckets[bucket][size] = weight;
    buckets[bucket][size + 1] = node;
    sizes[bucket] = size + 2;
    occupied |= 1L << bucket;
  }

  int pop() {
    if (sizes[0] == 0) {
      spreadLowestBucket();
    }
    sizes[0] -= 2;
    int size = sizes[0];
    if (size == 0) {
      occupied &= ~1L;
    }
    poppedWeight = buckets[0][size];
    return (int) buckets[0][size + 1];
  }

  /** The weight with which the last node taken was added. */
  long poppedWeight() {
    return poppedWeight;
  }

  /** Every node that weighs less than this has been taken. */
  long horizon() {
    return floor << ignoredBits;
  }

  private void spreadLowestBucket() {
    int lowest = Long.numberOfTrailingZeros(occupied);
    long[] entries = buckets[lowest];
    int size = sizes[lowest];
    long least = Long.MAX_VALUE;
    for (int i = 0; i < size; i += 2) {
      least = Math.min(least, entries[i]);
    }
    floor = least >> ignoredBits;
    sizes[lowest] = 0;
    occupied &= ~(1L << lowest);
    for (int i = 0; i < size; i += 2) {
      add((int) entries[i + 1], entries[i]);
    }
  }
}
