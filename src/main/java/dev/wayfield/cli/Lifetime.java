package dev.wayfield.cli;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The servers of a command that runs until it is told to stop. They are closed, the latest first,
 * when the command fails or on Ctrl-C or SIGTERM.
 */
final class Lifetime implements AutoCloseable {
  /** Orchestrators commonly kill after 30 s. */
  private static final Duration STOP_LIMIT = Duration.ofSeconds(25);

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final Thread onSignal = new Thread(this::stop, "wayfield-stop");
  private volatile boolean signalled;
  private volatile @Nullable Thread interruptible;

  Lifetime() {
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** A signal that comes meanwhile waits for the server, and then closes it. */
  <T extends AutoCloseable> T open(Callable<T> start) throws Exception {
    synchronized (opened) {
      if (signalled) {
        throw new InterruptedException("told to stop");
      }
      T server = start.call();
      opened.push(server);
      return server;
    }
  }

  /** For a start that may wait long for a cluster: a signal interrupts it. */
  <T extends AutoCloseable> T openInterruptibly(Callable<T> start) throws Exception {
    interruptible = Thread.currentThread();
    try {
      return open(start);
    } finally {
      interruptible = null;
    }
  }

  @Override
  public void close() {
    if (!signalled) {
      closeAll();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException hookHasBegun) {
      // The hook ends the process. What the command met while it was being stopped is no error.
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private void stop() {
    signalled = true;
    Thread starting = interruptible;
    if (starting != null) {
      starting.interrupt();
    }
    var closing = new Thread(this::closeAll, "wayfield-close");
    closing.start();
    try {
      closing.join(STOP_LIMIT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (closing.isAlive()) {
      LoggerFactory.getLogger(Lifetime.class)
          .warn("Not all has closed after {} s; exiting all the same.", STOP_LIMIT.toSeconds());
    }
    // Being told to stop is how these commands end, where the JVM would report the signal.
    Runtime.getRuntime().halt(ExitStatus.DONE);
  }

  private void closeAll() {
    synchronized (opened) {
      while (!opened.isEmpty()) {
        Utils.closeQuietly(opened.pop(), "a server");
      }
    }
  }
}
