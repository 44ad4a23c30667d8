package dev.wayfield.load;

import java.time.Duration;

/**
 * How many positions may be unanswered when sending flat out: a few seconds' worth. That keeps each
 * hop busy while another commits, and lets a slow cluster finish soon after the sending.
 */
final class Window {
  private static final int SECONDS = 3;
  private static final int LEAST = 2_000;
  private static final int MOST = 50_000;
  private static final long SPAN_NANOS = Duration.ofMillis(500).toNanos();

  private long size = LEAST;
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
      // Answers come a commit at a time, so one thin span must not close it.
      size = Math.min(MOST, Math.max(LEAST, Math.max(size / 2, SECONDS * perSecond)));
      reopen(answered, nowNanos);
    }
    return size;
  }
}
