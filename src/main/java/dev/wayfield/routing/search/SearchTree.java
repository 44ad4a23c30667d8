package dev.wayfield.routing.search;

import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The states that one search has reached, each with its weight from the start and its parent. It is
 * reused: a new generation number discards the last search, so nothing needs clearing.
 */
public sealed class SearchTree permits SparseSearchTree {
  /**
   * Two longs a state, side by side to share a cache line: its weight, complemented once it is
   * settled; then its generation and its parent.
   */
  long[] slots = {};

  private int generation;

  /** Starts a search from one root. */
  public void reset(int stateCount, int root) {
    reset(stateCount);
    improve(root, 0, root);
  }

  /** Empties the tree. A root is added by {@link #improve}, as its own parent. */
  public void reset(int stateCount) {
    makeRoom(stateCount);
    if (++generation == 0) {
      Arrays.fill(slots, 0);
      generation = 1;
    }
  }

  void makeRoom(int stateCount) {
    if (slots.length < 2 * stateCount) {
      slots = new long[2 * stateCount];
    }
  }

  /** The index of a state's first slot. This may replace {@link #slots}. */
  int slotOf(int state) {
    return 2 * state;
  }

  public long bytes() {
    return 8L * slots.length;
  }

  public boolean isReached(int state) {
    return isCurrent(slotOf(state));
  }

  private boolean isCurrent(int slot) {
    return (int) (slots[slot + 1] >> 32) == generation;
  }

  /** Records this parent and weight, unless the state is settled or was reached as cheaply. */
  public boolean improve(int state, long weight, int parent) {
    int slot = slotOf(state);
    if (isCurrent(slot) && slots[slot] <= weight) {
      return false;
    }
    slots[slot] = weight;
    slots[slot + 1] = (long) generation << 32 | parent;
    return true;
  }

  /** Makes a reached state's weight final. Returns false if it already was. */
  public boolean settle(int state) {
    int slot = slotOf(state);
    long weight = slots[slot];
    if (weight < 0) {
      return false;
    }
    slots[slot] = ~weight;
    return true;
  }

  /** {@link Network#NO_WAY} if the state is not reached. */
  public long weight(int state) {
    int slot = slotOf(state);
    long weight = slots[slot];
    return !isCurrent(slot) ? Network.NO_WAY : weight < 0 ? ~weight : weight;
  }

  public int parent(int state) {
    int slot = slotOf(state);
    return (int) slots[slot + 1];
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
