package dev.wayfield.map;

import java.util.Arrays;

/** A reusable buffer for the open arcs at one node: each one's far end, and its weight. */
public final class Arcs {
  private int[] nodes = new int[8];
  private long[] weights = new long[8];
  private int count;

  public int count() {
    return count;
  }

  public int node(int index) {
    return nodes[index];
  }

  public long weight(int index) {
    return weights[index];
  }

  void clear() {
    count = 0;
  }

  void add(int node, long weight) {
    if (count == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * count);
      weights = Arrays.copyOf(weights, 2 * count);
    }
    nodes[count] = node;
    weights[count++] = weight;
  }
}
