package dev.wayfield.map.network;

import java.util.Arrays;

/** A reusable buffer for the open arcs at one node or state. */
public final class ArcBuffer {
  /** The id in the high half and the far end in the low, so that one write stores both. */
  private long[] entries = new long[8];

  private long[] weights = new long[8];
  private int count;

  public int count() {
    return count;
  }

  /**
   * The arc's id in its network. It is the same at both ends of the arc, no edit changes it, and
   * parallel arcs have different ones. Only a {@linkplain Network#isLink link} has an id that an
   * edit can change.
   */
  public int id(int index) {
    return (int) (entries[index] >> 32);
  }

  /** The node or state at the arc's other end. */
  public int node(int index) {
    return (int) entries[index];
  }

  public long weight(int index) {
    return weights[index];
  }

  public void clear() {
    count = 0;
  }

  public void add(int id, int farEnd, long weight) {
    if (count == entries.length) {
      grow();
    }
    entries[count] = (long) id << 32 | farEnd;
    weights[count++] = weight;
  }

  private void grow() {
    entries = Arrays.copyOf(entries, 2 * count);
    weights = Arrays.copyOf(weights, 2 * count);
  }
}
