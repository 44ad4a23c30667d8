package dev.wayfield.routing.table;

/** Tells a {@link TableAlgorithm} when to stop, and learns which weights it wrote. */
interface TableScope {
  TableScope WHOLE_MAP = (horizon, settled) -> false;

  /**
   * Whether to stop here.
   *
   * @param horizon every weight below this is final
   * @param settled about how many states have such a weight
   */
  boolean shouldStop(long horizon, int settled);

  /** Called at least once for each state whose weight was written. */
  default void onWrite(int state) {}

  /** False lets an algorithm skip the calls to {@link #onWrite}. */
  default boolean wantsWrites() {
    return false;
  }
}
