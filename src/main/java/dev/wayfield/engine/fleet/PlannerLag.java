package dev.wayfield.engine.fleet;

import dev.wayfield.routing.fleet.Fleet;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Measures how late a planner's answers have lately gone out, for a {@link Tick} to say. The
 * planner has only its entries' times, by which a member would seem slow to use a grant that was
 * itself late.
 */
public final class PlannerLag {
  /** Lags are rounded down to this, so a planner that keeps up has none. */
  private static final long RESOLUTION_MS = 1000;

  private record Sample(long appliedAt, long lagMs) {}

  /** Oldest first. Each has a greater lag than all that follow it. */
  private final Deque<Sample> peaks = new ArrayDeque<>();

  private long lastEntryTime;

  /** An entry of one time has been answered at another, by the service's clock. */
  public void onApplied(long entryTime, long appliedAt) {
    lastEntryTime = entryTime;
    long lagMs = (appliedAt - entryTime) / RESOLUTION_MS * RESOLUTION_MS;
    if (lagMs <= 0) {
      return;
    }
    while (!peaks.isEmpty() && peaks.getLast().lagMs <= lagMs) {
      peaks.removeLast();
    }
    peaks.add(new Sample(appliedAt, lagMs));
  }

  /**
   * How late any grant may have been that its member has not had its full time to use by this input
   * time. The times that it is asked for must not fall.
   */
  public long lagMs(long inputTime) {
    long longAgo = inputTime - Fleet.SILENT_MS;
    while (!peaks.isEmpty() && peaks.getFirst().appliedAt <= longAgo) {
      peaks.removeFirst();
    }
    // Entries from the time of the last one on may still be waiting, ahead of the tick.
    long unread = longAgo - lastEntryTime + 1;
    return Math.max(unread, peaks.isEmpty() ? 0 : peaks.getFirst().lagMs);
  }
}
