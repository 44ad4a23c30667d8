package dev.wayfield.streams.topology;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The input time: all that reached Kafka before it has been handled. Requests, trips and agents
 * expire by it and not by the clock, so that neither an outage nor a backlog ends one whose
 * position is waiting to be read.
 *
 * <p>It is worked out on demand, on a thread that lives while this instance has tasks.
 */
public final class InputWatermark {
  private static final Logger LOG = LoggerFactory.getLogger(InputWatermark.class);
  private static final long RETRY_MS = 1_000;

  private final Supplier<InputBarrier> barriers;
  private final Semaphore demand = new Semaphore(0);
  private volatile long time;
  private volatile long wantedTime;
  private @Nullable Thread thread;
  private int users;

  public InputWatermark(Supplier<InputBarrier> barriers) {
    this.barriers = barriers;
  }

  synchronized void retain() {
    if (users++ == 0) {
      thread = new Thread(this::run, "wayfield-watermark");
      thread.setDaemon(true);
      thread.start();
    }
  }

  synchronized void release() {
    if (--users == 0 && thread != null) {
      thread.interrupt();
    }
  }

  /**
   * The input time so far. It never blocks. If that is before {@code wanted}, it starts an update
   * in the background.
   */
  long get(long wanted, long now) {
    if (wanted > time && wanted <= now) {
      wantedTime = wanted;
      if (demand.availablePermits() == 0) {
        demand.release();
      }
    }
    return time;
  }

  private void run() {
    try {
      for (boolean warned = false; true; Thread.sleep(RETRY_MS)) {
        try {
          follow();
        } catch (RuntimeException e) {
          if (!warned && !Thread.currentThread().isInterrupted()) {
            LOG.warn(
                "Nothing expires until Kafka tells how far the input is read: {}", e.toString());
            warned = true;
          }
        }
      }
    } catch (InterruptedException released) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow() throws InterruptedException {
    demand.acquire();
    InputBarrier barrier = barriers.get();
    try {
      while (true) {
        if (wantedTime > time) {
          long started = System.currentTimeMillis();
          barrier.await();
          time = started;
        }
        demand.acquire();
      }
    } finally {
      // Kafka's clients do not close cleanly on an interrupted thread.
      boolean interrupted = Thread.interrupted();
      barrier.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
