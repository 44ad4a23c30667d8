package dev.wayfield.search;

import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The nodes that one search has reached, each with its weight from the start and its parent. It is
 * reused: a new generation number forgets the last search without clearing anything.
 */
public final class SearchTree {
  /**
   * Two longs a node, side by side to share a cache line: its weight, complemented once it is
   * settled; then its generation and its parent.
   */
  private long[] slots = {};

  private int generation;

  /** Starts a search from {@code root}, which is its own parent. */
  public void reset(int nodeCount, int root) {
    if (slots.length < 2 * nodeCount) {
      slots = new long[2 * nodeCount];
    }
    if (++generation == 0) {
      Arrays.fill(slots, 0);
      generation = 1;
    }
    improve(root, 0, root);
  }

  /** The memory that it holds. */
  public long bytes() {
    return 8L * slots.length;
  }

  public boolean isReached(int node) {
    return (int) (slots[2 * node + 1] >> 32) == generation;
  }

  /** Takes this way to a node if it is the lightest yet and the node is not settled. */
  public boolean improve(int node, long weight, int parent) {
    if (isReached(node) && slots[2 * node] <= weight) {
      return false;
    }
    slots[2 * node] = weight;
    slots[2 * node + 1] = (long) generation << 32 | parent;
    return true;
  }

  /** Makes a reached node's weight final. False if it already was. */
  public boolean settle(int node) {
    long weight = slots[2 * node];
    if (weight < 0) {
      return false;
    }
    slots[2 * node] = ~weight;
    return true;
  }

  /** {@link Network#NO_WAY} if the node is not reached. */
  public long weight(int node) {
    long weight = slots[2 * node];
    return !isReached(node) ? Network.NO_WAY : weight < 0 ? ~weight : weight;
  }

  public int parent(int node) {
    return (int) slots[2 * node + 1];
  }

  /** From the root to a reached node. */
  public int[] pathTo(int end) {
    var path = new IntArrayList();
    int node = end;
    for (; parent(node) != node; node = parent(node)) {
      path.add(node);
    }
    path.add(node);
    return IntArrays.reverse(path.toIntArray());
  }
}
