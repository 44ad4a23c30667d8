package dev.wayfield.cli.topics;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import org.jspecify.annotations.Nullable;

/** Shifts the times of recorded events to the present, and scales them by a speed. */
final class TimeShift {
  private static final String TIME = "time";

  private final double speed;
  private @Nullable Long firstRecordedMs;
  private long startMs;
  private long latestMs;

  TimeShift(double speed) {
    if (!(speed > 0 && Double.isFinite(speed))) {
      throw CommandException.badInput("--speed must be a number above 0, such as 1 or 10");
    }
    this.speed = speed;
  }

  /** Gives the event a new time, scales its TTLs, and returns when it is due to be sent. */
  long restamp(EventRecord event, long nowMs) {
    if (event.hasField(TIME) && event.get(TIME) instanceof Long recordedMs) {
      if (firstRecordedMs == null) {
        firstRecordedMs = recordedMs;
        startMs = nowMs;
      }
      // Doubles saturate, where longs would overflow on extreme times.
      long dueMs = (long) (startMs + Math.floor(((double) recordedMs - firstRecordedMs) / speed));
      event.put(TIME, dueMs);
      latestMs = Math.max(latestMs, dueMs);
    } else if (event instanceof AgentPosition && firstRecordedMs != null) {
      // With Kafka's own timestamp, this position would make later ones look stale if sending lags.
      event.put(TIME, latestMs);
    }
    if (event instanceof MapChange change) {
      for (Edit edit : change.getEdits()) {
        if (edit.getTtlMs() > 0) {
          edit.setTtlMs((long) Math.ceil(edit.getTtlMs() / speed));
        }
      }
    }
    return latestMs;
  }
}
