package dev.wayfield.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import org.apache.kafka.common.utils.Utils;

/**
 * The servers of a command that runs until it is told to stop. They are closed, the latest first,
 * when the command fails or on Ctrl-C or SIGTERM.
 */
final class Lifetime implements AutoCloseable {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final Thread onSignal = new Thread(this::stop, "wayfield-stop");

  Lifetime() {
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** A signal that comes meanwhile waits for the server, and then closes it. */
  synchronized <T extends AutoCloseable> T open(Callable<T> start) throws Exception {
    T server = start.call();
    opened.push(server);
    return server;
  }

  @Override
  public synchronized void close() {
    closeAll();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException signalled) {
      // The hook has begun, and will find nothing left to close.
    }
  }

  private synchronized void stop() {
    closeAll();
    // Being told to stop is how these commands end, where the JVM would report the signal.
    Runtime.getRuntime().halt(ExitStatus.DONE);
  }

  private void closeAll() {
    while (!opened.isEmpty()) {
      Utils.closeQuietly(opened.pop(), "a server");
    }
  }
}
