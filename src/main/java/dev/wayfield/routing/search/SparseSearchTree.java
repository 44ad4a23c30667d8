package dev.wayfield.routing.search;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * A search tree that takes memory only for the pages of states that a search touches. With turn
 * costs, a large grid has too many states to give each its slots.
 */
public final class SparseSearchTree extends SearchTree {
  private static final int PAGE_BITS = 6;
  private static final int PAGE_SLOTS = 2 << PAGE_BITS;

  /** Slots beyond these 8 MiB are given back after the search that needed them. */
  private static final int KEPT_SLOTS = 1 << 20;

  /** One more than each page's index among those in use; 0 if it is not in use. */
  private int[] pageTable = {};

  private final IntArrayList pagesInUse = new IntArrayList();

  @Override
  void makeRoom(int stateCount) {
    pagesInUse.forEach((int page) -> pageTable[page] = 0);
    pagesInUse.clear();
    int pages = (stateCount >> PAGE_BITS) + 1;
    pageTable = pageTable.length < pages ? new int[pages] : pageTable;
    slots = slots.length > KEPT_SLOTS ? new long[KEPT_SLOTS] : slots;
  }

  @Override
  int slotOf(int state) {
    int page = state >> PAGE_BITS;
    if (pageTable[page] == 0) {
      pagesInUse.add(page);
      pageTable[page] = pagesInUse.size();
      slots = LongArrays.grow(slots, Math.multiplyExact(pagesInUse.size(), PAGE_SLOTS));
    }
    return (pageTable[page] - 1) * PAGE_SLOTS + (2 * state & PAGE_SLOTS - 1);
  }

  @Override
  public long bytes() {
    return super.bytes() + 4L * pageTable.length;
  }
}
