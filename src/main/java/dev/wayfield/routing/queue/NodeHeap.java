package dev.wayfield.routing.queue;

import java.util.Arrays;

/**
 * A binary min-heap of nodes, ordered by key, then by tie-breaker, then by number. A node may be in
 * it twice; skipping the stale copy is cheaper than keeping track of positions.
 */
public final class NodeHeap {
  private long[] keys = new long[256];

  /** The tie-breaker in the high half and the node in the low, so one comparison does both. */
  private long[] entries = new long[256];

  private int size;

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }

  /** Neither number may be negative. Only the leading 24 bits of the tie-breaker count. */
  public void add(int node, long key, long tieBreaker) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      entries = Arrays.copyOf(entries, 2 * size);
    }
    // The bits of a float that is not negative sort as the float does.
    siftUp(size++, key, (long) Float.floatToRawIntBits((float) tieBreaker) << 32 | node);
  }

  public long firstKey() {
    return keys[0];
  }

  public int pop() {
    int first = (int) entries[0];
    int last = --size;
    // The last entry belongs near the bottom, so sink the hole all the way and let it rise.
    int hole = 0;
    for (int child = 1; child < last; child = 2 * hole + 1) {
      child += precedes(keys[child + 1], entries[child + 1], child) ? 1 : 0;
      keys[hole] = keys[child];
      entries[hole] = entries[child];
      hole = child;
    }
    siftUp(hole, keys[last], entries[last]);
    return first;
  }

  private void siftUp(int from, long key, long entry) {
    int hole = from;
    while (hole > 0 && precedes(key, entry, (hole - 1) >> 1)) {
      int parent = (hole - 1) >> 1;
      keys[hole] = keys[parent];
      entries[hole] = entries[parent];
      hole = parent;
    }
    keys[hole] = key;
    entries[hole] = entry;
  }

  private boolean precedes(long key, long entry, int index) {
    return key < keys[index] || (key == keys[index] && entry < entries[index]);
  }
}
