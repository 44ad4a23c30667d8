package dev.wayfield.streams;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds a stream thread until the registry is back, since its absence says nothing about a record.
 * If the thread's transaction times out meanwhile, Streams starts again from the last commit.
 */
final class RegistryWait {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryWait.class);
  private static final long PAUSE_MS = 500;
  private static final int TRIES_BETWEEN_WARNINGS = 120;

  private final CountDownLatch stop = new CountDownLatch(1);

  /**
   * Repeats {@code call} for as long as it fails for want of the registry.
   *
   * @throws Stopped if the service stops first
   */
  <T> T outlast(Supplier<T> call) {
    for (long tries = 0; ; tries++) {
      try {
        T result = call.get();
        if (tries > 0) {
          LOG.warn("The schema registry is back.");
        }
        return result;
      } catch (RetriableException outage) {
        if (tries % TRIES_BETWEEN_WARNINGS == 0) {
          LOG.warn("Waiting for the schema registry: {}", outage.getMessage());
        }
        pause();
      }
    }
  }

  /** Ends every wait, now and later. */
  void stop() {
    stop.countDown();
  }

  private void pause() {
    try {
      if (stop.await(PAUSE_MS, MILLISECONDS)) {
        throw new Stopped();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Stopped();
    }
  }

  /** Leaves the record uncommitted, for the next start. */
  static final class Stopped extends CancellationException {
    private static final long serialVersionUID = 1;

    Stopped() {
      super("the service stopped while it waited for the schema registry");
    }
  }
}
