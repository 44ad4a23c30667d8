package dev.wayfield.tools.web.page;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that polls a source while someone uses the viewer, and retries after failures. */
final class SourcePoller implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SourcePoller.class);
  private static final long WANTED_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final long RETRY_MS = 1000;
  private static final long STOP_MS = 5000;

  interface Source extends AutoCloseable {
    /**
     * Reads a little more.
     *
     * @param resumed true the first time, and after an idle spell or a failure
     */
    void advance(boolean resumed);

    @Override
    void close();
  }

  private final Supplier<Source> opener;
  private final Thread thread;
  private long wantedUntilNanos = System.nanoTime();
  private volatile @Nullable String problem;

  SourcePoller(String name, Supplier<Source> opener) {
    this.opener = opener;
    thread = new Thread(this::run, name);
    thread.setDaemon(true);
  }

  /** Keeps it reading for a while longer. */
  synchronized void want() {
    wantedUntilNanos = System.nanoTime() + WANTED_NANOS;
    if (thread.getState() == Thread.State.NEW) {
      thread.start();
    }
    notifyAll();
  }

  /** Why the last attempt to read failed, if it did. */
  @Nullable String problem() {
    return problem;
  }

  private void run() {
    Source source = null;
    try {
      while (!Thread.interrupted()) {
        boolean resumed = awaitWanted() || source == null || problem != null;
        try {
          source = source == null ? opener.get() : source;
          source.advance(resumed);
          problem = null;
        } catch (InterruptException closed) {
          return;
        } catch (RuntimeException e) {
          LOG.debug("The viewer cannot read the cluster", e);
          problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
          Thread.sleep(RETRY_MS);
        }
      }
    } catch (InterruptedException closed) {
      LOG.debug("{} was closed", thread.getName());
    } finally {
      // Kafka's clients do not close on an interrupted thread.
      var unused = Thread.interrupted();
      if (source != null) {
        source.close();
      }
    }
  }

  /** Returns whether it had to wait. */
  private synchronized boolean awaitWanted() throws InterruptedException {
    boolean waited = false;
    while (System.nanoTime() - wantedUntilNanos >= 0) {
      wait();
      waited = true;
    }
    return waited;
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(STOP_MS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
