package dev.wayfield.routing.fleet.pibt;

/**
 * A few numbers for each node, all 0 at first. They are held in pages, so a huge map costs only
 * where members are.
 */
final class NodeSlots {
  private static final int PAGE_BITS = 10;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final int[][] pages;
  private final int slots;

  NodeSlots(int nodeCount, int slots) {
    pages = new int[(nodeCount >> PAGE_BITS) + 1][];
    this.slots = slots;
  }

  int get(int node, int slot) {
    int[] page = pages[node >> PAGE_BITS];
    return page == null ? 0 : page[(node & IN_PAGE) * slots + slot];
  }

  void set(int node, int slot, int value) {
    if (pages[node >> PAGE_BITS] == null) {
      pages[node >> PAGE_BITS] = new int[slots << PAGE_BITS];
    }
    pages[node >> PAGE_BITS][(node & IN_PAGE) * slots + slot] = value;
  }
}
