package dev.wayfield.cli;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import org.jspecify.annotations.Nullable;

/** Moves recorded events to the present, at a multiple of their speed. */
final class Pace {
  private static final String TIME = "time";

  private final double speed;
  private @Nullable Long firstRecordedMs;
  private long startMs;
  private long latestMs;

  Pace(double speed) {
    if (!(speed > 0 && Double.isFinite(speed))) {
      throw Failure.badInput("--speed must be a number above 0, such as 1 or 10");
    }
    this.speed = speed;
  }

  /** Stamps the event anew, scales its timers, and gives the time at which it is due. */
  long restamp(EventRecord event, long nowMs) {
    if (event.get(TIME) instanceof Long recordedMs) {
      if (firstRecordedMs == null) {
        firstRecordedMs = recordedMs;
        startMs = nowMs;
      }
      // In doubles, which saturate where odd times would wrap.
      long dueMs = (long) (startMs + Math.floor(((double) recordedMs - firstRecordedMs) / speed));
      event.put(TIME, dueMs);
      latestMs = Math.max(latestMs, dueMs);
    } else if (event instanceof AgentPosition && firstRecordedMs != null) {
      // Left to Kafka's stamp, it would make the next ones look stale whenever sending lags.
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
