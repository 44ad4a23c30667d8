package dev.wayfield.map;

import java.util.Arrays;

/** A reusable buffer for the open arcs at one node or state. */
public final class Arcs {
  private int[] ids = new int[8];
  private int[] farEnds = new int[8];
  private long[] weights = new long[8];
  private int count;

  public int count() {
    return count;
  }

  /**
   * The arc's id in its network. It is the same at both ends of the arc, no edit changes it, and
   * parallel arcs have different ones.
   */
  public int id(int index) {
    return ids[index];
  }

  /** The node or state at the arc's other end. */
  public int node(int index) {
    return farEnds[index];
  }

  public long weight(int index) {
    return weights[index];
  }

  public void clear() {
    count = 0;
  }

  public void add(int id, int farEnd, long weight) {
    if (count == ids.length) {
      grow();
    }
    ids[count] = id;
    farEnds[count] = farEnd;
    weights[count++] = weight;
  }

  private void grow() {
    ids = Arrays.copyOf(ids, 2 * count);
    farEnds = Arrays.copyOf(farEnds, 2 * count);
    weights = Arrays.copyOf(weights, 2 * count);
  }
}
