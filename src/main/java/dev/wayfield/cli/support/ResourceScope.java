package dev.wayfield.cli.support;

import dev.wayfield.kafka.Closeables;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The resources of a command that runs until it is stopped. They are closed in reverse order when
 * the command ends, or on Ctrl-C or SIGTERM.
 */
public final class ResourceScope implements AutoCloseable {
  /** Orchestrators commonly kill after 30 s. */
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(25);

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final Thread shutdownHook = new Thread(this::stop, "wayfield-stop");
  private volatile boolean signalled;
  private volatile @Nullable Thread interruptible;

  public ResourceScope() {
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  /**
   * Starts a resource. If a signal arrives during the start, the resource is closed once it has
   * started.
   */
  public <T extends AutoCloseable> T open(Callable<T> start) throws Exception {
    synchronized (opened) {
      if (signalled) {
        throw new InterruptedException("told to stop");
      }
      T server = start.call();
      opened.push(server);
      return server;
    }
  }

  /**
   * Like {@link #open}, but a signal interrupts the start. Use it where the start may wait long for
   * a cluster.
   */
  public <T extends AutoCloseable> T openInterruptibly(Callable<T> start) throws Exception {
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
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      // The hook will end the process. Block, so that errors caused by the stop are not reported.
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
      closing.join(STOP_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (closing.isAlive()) {
      LoggerFactory.getLogger(ResourceScope.class)
          .warn("Not all has closed after {} s; exiting all the same.", STOP_TIMEOUT.toSeconds());
    }
    // A signal is the normal way to stop these commands, so exit with 0 and not 128 + signal.
    Runtime.getRuntime().halt(ExitStatus.DONE);
  }

  private void closeAll() {
    synchronized (opened) {
      while (!opened.isEmpty()) {
        Closeables.closeQuietly(opened.pop(), "a server");
      }
    }
  }
}
