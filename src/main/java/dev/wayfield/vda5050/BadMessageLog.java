package dev.wayfield.vda5050;

import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.message.LogText;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts every bad message, and logs the first of each topic in a minute, so that one broken
 * vehicle neither fills a disk nor hides another. Thread-safe.
 */
final class BadMessageLog {
  private static final Logger LOG = LoggerFactory.getLogger(BadMessageLog.class);
  private static final int TOPICS_PER_WINDOW = 50;
  private static final long WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final BridgeMetrics metrics;
  private final Set<String> logged = new HashSet<>();
  private long windowStart;

  BadMessageLog(BridgeMetrics metrics) {
    this.metrics = metrics;
  }

  synchronized void add(String topic, BadMessageException fault, long nanos) {
    metrics.count(fault.kind());
    if (logged.isEmpty() || nanos - windowStart >= WINDOW_NANOS) {
      logged.clear();
      windowStart = nanos;
    }
    String quoted = LogText.quote(topic);
    if (logged.size() < TOPICS_PER_WINDOW && logged.add(quoted)) {
      LOG.warn("Ignored a message on {}: {}", quoted, LogText.escape("" + fault.getMessage()));
    }
  }
}
