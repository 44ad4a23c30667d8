package dev.wayfield.table;

/** How far a flood goes, and whom it tells what it wrote. */
interface Extent {
  /** The whole map. */
  Extent ALL = (horizon, settled) -> false;

  /**
   * Whether to stop here.
   *
   * @param horizon every node that is nearer than this has its final weight
   * @param settled about how many nodes that is
   */
  boolean isReached(long horizon, int settled);

  /** Hears of each node whose weight was written, at least once. */
  default void wrote(int node) {}

  /** Whether {@link #wrote} does anything. */
  default boolean listens() {
    return false;
  }
}
