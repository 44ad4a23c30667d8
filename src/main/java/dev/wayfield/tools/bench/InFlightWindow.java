package dev.wayfield.tools.bench;

import java.time.Duration;

/**
 * Limits the unanswered positions at the maximum rate to a few seconds' worth. That keeps each
 * stage busy while another commits, and lets a slow cluster drain soon after sending ends.
 */
final class InFlightWindow {
  private static final int SECONDS = 3;
  private static final int MIN_SIZE = 2_000;
  private static final int MAX_SIZE = 50_000;
  private static final long SPAN_NANOS = Duration.ofMillis(500).toNanos();

  private long size = MIN_SIZE;
  private long spanStartNanos;
  private long answeredAtStart;

  /** Keeps the size, and leaves the time since the last burst out of the next estimate. */
  void reopen(long answered, long nowNanos) {
    answeredAtStart = answered;
    spanStartNanos = nowNanos;
  }

  long size(long answered, long nowNanos) {
    if (nowNanos - spanStartNanos >= SPAN_NANOS) {
      long perSecond = (long) (1e9 * (answered - answeredAtStart) / (nowNanos - spanStartNanos));
      // Answers arrive one commit at a time, so one slow interval may at most halve the window.
      size = Math.min(MAX_SIZE, Math.max(MIN_SIZE, Math.max(size / 2, SECONDS * perSecond)));
      reopen(answered, nowNanos);
    }
    return size;
  }
}
