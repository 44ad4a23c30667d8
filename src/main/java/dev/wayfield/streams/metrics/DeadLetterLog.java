package dev.wayfield.streams.metrics;

import static org.apache.commons.lang3.StringUtils.abbreviate;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns of the first few dead letters of each minute, so that a broken producer fills no disk. */
public final class DeadLetterLog {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterLog.class);
  private static final int LINES_PER_WINDOW = 5;
  private static final long WINDOW_MS = Duration.ofMinutes(1).toMillis();
  private static final int MAX_REASON_LENGTH = 300;

  private long windowEnd = Long.MIN_VALUE;
  private long inWindow;

  public synchronized void add(RecordMetadata origin, String reason, long now) {
    endWindowIfDue(now);
    if (inWindow == 0) {
      windowEnd = now + WINDOW_MS;
    }
    if (++inWindow <= LINES_PER_WINDOW) {
      LOG.warn(
          "A dead letter from {}, partition {}, offset {}: {}",
          origin.topic(),
          origin.partition(),
          origin.offset(),
          abbreviate(reason, MAX_REASON_LENGTH));
    }
  }

  /** Logs how many warnings were suppressed, once their minute is over. */
  public synchronized void endWindowIfDue(long now) {
    if (now < windowEnd) {
      return;
    }
    if (inWindow > LINES_PER_WINDOW) {
      LOG.warn(
          "Dead letters of that minute that were not logged: {}. 'wayfield dead-letters' lists all.",
          inWindow - LINES_PER_WINDOW);
    }
    inWindow = 0;
  }
}
