package dev.wayfield.kafka.registry;

import dev.wayfield.kafka.Backoff;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one policy for waiting on the schema registry. Thread-safe.
 *
 * <p>An outage is not a record's fault, so there is no limit on waiting for it to end. An unknown
 * schema id may not have reached a lagging node yet, or may not exist at all. The wait for it is
 * bounded in three ways, so that records with bad ids cannot stall a partition:
 *
 * <ul>
 *   <li>It ends 10 s after the record's timestamp, so an old record does not wait.
 *   <li>It ends 10 s after the first miss of that id, so a run of records with one id waits once.
 *   <li>All such waits share a budget of 10 s, which refills at a tenth of the time that passes.
 * </ul>
 */
public final class RegistryRetry {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryRetry.class);
  private static final long PAUSE_MS = 250;
  private static final long MAX_LAG_MS = 10_000;
  private static final long REFILL_DIVISOR = 10;
  private static final long WARNING_INTERVAL_MS = 60_000;

  private final LongSupplier clockMs;
  private final LongConsumer sleep;

  /** Set while a thread waits out an outage. Others go on with the schemas that they have. */
  @SuppressWarnings("ThreadLocalUsage") // Each reader has its own policy.
  private final ThreadLocal<@Nullable Long> warnedAtMs = new ThreadLocal<>();

  private long budgetMs = MAX_LAG_MS;
  private long refilledAtMs;

  private volatile boolean stopped;

  public RegistryRetry() {
    this(System::currentTimeMillis, Backoff::sleep);
  }

  RegistryRetry(LongSupplier clockMs, LongConsumer sleep) {
    this.clockMs = clockMs;
    this.sleep = sleep;
    refilledAtMs = clockMs.getAsLong();
  }

  /** Like {@link #call(long, Supplier)}, for a write, or for bytes that have no timestamp. */
  public <T> T call(Supplier<T> serdeCall) {
    return call(Long.MAX_VALUE, serdeCall);
  }

  /**
   * Repeats a call to a serde for as long as waiting can help, and then throws what it threw.
   *
   * @param recordTimeMs the timestamp of the record that is being read
   * @throws CancellationException if {@link #stop} is called first
   */
  public <T> T call(long recordTimeMs, Supplier<T> serdeCall) {
    while (true) {
      try {
        T result = serdeCall.get();
        onSuccess();
        return result;
      } catch (RuntimeException e) {
        if (!backOff(e, recordTimeMs)) {
          throw e;
        }
      }
    }
  }

  /**
   * For a caller with a loop of its own: pauses and returns true if the failed call should be
   * repeated. Report a call that works with {@link #onSuccess}.
   */
  public boolean backOff(RuntimeException failure, long recordTimeMs) {
    if (failure instanceof RetriableException) {
      onOutage(failure);
    } else if (!(failure instanceof UnknownSchemaException unknown
        && mayWait(unknown, recordTimeMs))) {
      return false;
    }
    if (stopped) {
      throw new CancellationException("stopped while waiting for the schema registry");
    }
    sleep.accept(PAUSE_MS);
    return true;
  }

  public void onSuccess() {
    if (warnedAtMs.get() != null) {
      warnedAtMs.remove();
      LOG.warn("The schema registry is back.");
    }
  }

  /** Ends every wait, now and later. The record stays uncommitted, for the next start. */
  public void stop() {
    stopped = true;
  }

  private synchronized boolean mayWait(UnknownSchemaException unknown, long recordTimeMs) {
    long now = clockMs.getAsLong();
    long earnedMs = (now - refilledAtMs) / REFILL_DIVISOR;
    budgetMs = Math.min(MAX_LAG_MS, budgetMs + Math.max(0, earnedMs));
    refilledAtMs += earnedMs * REFILL_DIVISOR;
    if (Math.min(recordTimeMs, unknown.firstMissMs()) <= now - MAX_LAG_MS || budgetMs < PAUSE_MS) {
      return false;
    }
    budgetMs -= PAUSE_MS;
    return true;
  }

  private void onOutage(RuntimeException failure) {
    long now = clockMs.getAsLong();
    Long warned = warnedAtMs.get();
    if (warned == null || now - warned >= WARNING_INTERVAL_MS) {
      LOG.warn("Waiting for the schema registry: {}", failure.getMessage());
      warnedAtMs.set(now);
    }
  }
}
