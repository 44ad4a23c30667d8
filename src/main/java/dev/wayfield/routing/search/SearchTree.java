package dev.wayfield.routing.search;

import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The states that one search has reached, each with its weight from the start and its parent. It is
 * reused: a new generation number discards the last search, so nothing needs clearing.
 */
public final class SearchTree {
  /**
   * Two longs a state, side by side to share a cache line: its weight, complemented once it is
   * settled; then its generation and its parent.
   */
  private long[] slots = {};

  private int generation;

  /** Starts a search from one root. */
  public void reset(int stateCount, int root) {
    reset(stateCount);
    improve(root, 0, root);
  }

  /** Empties the tree. A root is added by {@link #improve}, as its own parent. */
  public void reset(int stateCount) {
    if (slots.length < 2 * stateCount) {
      slots = new long[2 * stateCount];
    }
    if (++generation == 0) {
      Arrays.fill(slots, 0);
      generation = 1;
    }
  }

  public long bytes() {
    return 8L * slots.length;
  }

  public boolean isReached(int state) {
    return (int) (slots[2 * state + 1] >> 32) == generation;
  }

  /** Records this parent and weight, unless the state is settled or was reached as cheaply. */
  public boolean improve(int state, long weight, int parent) {
    if (isReached(state) && slots[2 * state] <= weight) {
      return false;
    }
    slots[2 * state] = weight;
    slots[2 * state + 1] = (long) generation << 32 | parent;
    return true;
  }

  /** Makes a reached state's weight final. Returns false if it already was. */
  public boolean settle(int state) {
    long weight = slots[2 * state];
    if (weight < 0) {
      return false;
    }
    slots[2 * state] = ~weight;
    return true;
  }

  /** {@link Network#NO_WAY} if the state is not reached. */
  public long weight(int state) {
    long weight = slots[2 * state];
    return !isReached(state) ? Network.NO_WAY : weight < 0 ? ~weight : weight;
  }

  public int parent(int state) {
    return (int) slots[2 * state + 1];
  }

  /** From the root to a reached state. */
  public int[] pathTo(int end) {
    var path = new IntArrayList();
    int state = end;
    for (; parent(state) != state; state = parent(state)) {
      path.add(state);
    }
    path.add(state);
    return IntArrays.reverse(path.toIntArray());
  }
}
