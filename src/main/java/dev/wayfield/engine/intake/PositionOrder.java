package dev.wayfield.engine.intake;

/**
 * Tells a late position from a clock that was set back. A position that is older than the latest is
 * dropped, unless it is the third such in a row and those three are in order among themselves.
 *
 * @param staleCount how many were dropped since the last one that counted
 * @param staleTime the time of the last of those
 */
public record PositionOrder(int staleCount, long staleTime) {
  /** The state after a position that counts. */
  public static final PositionOrder IN_ORDER = new PositionOrder(0, 0);

  private static final int STALE_IN_A_ROW = 3;

  /** The state after one more position. It counts if that {@link #isInOrder}. */
  public PositionOrder next(long latestTime, long time, boolean gone) {
    int count = time >= staleTime ? staleCount + 1 : 1;
    boolean counts = gone || time >= latestTime || count == STALE_IN_A_ROW;
    return counts ? IN_ORDER : new PositionOrder(count, time);
  }

  public boolean isInOrder() {
    return staleCount == 0;
  }
}
