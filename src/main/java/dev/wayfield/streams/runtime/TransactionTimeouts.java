package dev.wayfield.streams.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives more time to a thread whose transaction timed out. The backlog bounds a batch, but one
 * entry cannot be split, and after a restore it may have to build many tables. With the same
 * timeout it would be aborted and tried again without end.
 */
final class TransactionTimeouts {
  /** The most that brokers allow by default. */
  static final int MAX_MS = 900_000;

  private static final Logger LOG = LoggerFactory.getLogger(TransactionTimeouts.class);

  private final LongSupplier clockMs;

  // Both are by transactional id.
  private final Map<String, Long> uncommittedSince = new ConcurrentHashMap<>();
  private final Map<String, Integer> raised = new ConcurrentHashMap<>();

  TransactionTimeouts(LongSupplier clockMs) {
    this.clockMs = clockMs;
  }

  void onBegin(String id) {
    uncommittedSince.put(id, clockMs.getAsLong());
  }

  void onCommit(String id) {
    uncommittedSince.remove(id);
  }

  /** The timeout for a new producer, which Streams makes at the start and after each abort. */
  int forNewProducer(String id, int configuredMs) {
    int timeoutMs = raised.getOrDefault(id, configuredMs);
    Long since = uncommittedSince.remove(id);
    long tookMs = since == null ? 0 : clockMs.getAsLong() - since;
    if (tookMs > timeoutMs && timeoutMs < MAX_MS) {
      timeoutMs = (int) Math.min(MAX_MS, 2 * tookMs);
      raised.put(id, timeoutMs);
      LOG.warn("A transaction timed out after {} ms; the next may take {} ms.", tookMs, timeoutMs);
    }
    return timeoutMs;
  }
}
