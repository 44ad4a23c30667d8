package dev.wayfield.streams.metrics;

import java.time.Duration;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when Kafka goes out of reach, now and then while it stays so, and when it is back. */
final class OutageLog {
  private static final Logger LOG = LoggerFactory.getLogger(OutageLog.class);
  private static final long REMINDER_MS = Duration.ofMinutes(5).toMillis();

  private final String address;
  private volatile boolean ongoing;
  private long sinceMs;
  private long warnedMs;

  OutageLog(String address) {
    this.address = address;
  }

  /** Thread-safe, unlike the other methods. */
  boolean isOngoing() {
    return ongoing;
  }

  void onFailure(String cause, long nowMs) {
    if (!ongoing) {
      LOG.warn("Kafka at {} is out of reach ({}). Answers wait until it is back.", address, cause);
      sinceMs = nowMs;
      warnedMs = nowMs;
      ongoing = true;
    } else if (nowMs - warnedMs >= REMINDER_MS) {
      LOG.warn("Kafka at {} is still out of reach after {} ({}).", address, length(nowMs), cause);
      warnedMs = nowMs;
    }
  }

  void onSuccess(long nowMs) {
    if (ongoing) {
      LOG.warn("Kafka at {} is back after {}.", address, length(nowMs));
      ongoing = false;
    }
  }

  private String length(long nowMs) {
    return DurationFormatUtils.formatDurationWords(nowMs - sinceMs, true, true);
  }
}
