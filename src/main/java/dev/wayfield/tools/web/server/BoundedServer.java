package dev.wayfield.tools.web.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** An HTTP server with a bounded number of threads. */
public final class BoundedServer {
  private static final int IDLE_THREADS = 4;

  private final Javalin javalin;
  private final String host;
  private final InetAddress address;

  /**
   * Returns once it listens.
   *
   * @param flagPrefix the prefix of the flags that set its host and port, for error messages
   */
  public BoundedServer(
      String flagPrefix, String host, int port, int threads, Consumer<JavalinConfig> routes)
      throws IOException {
    this.host = host;
    address = HttpSettings.resolve(host);
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.http.prefer405over404 = true;
              var pool = new QueuedThreadPool(threads, IDLE_THREADS);
              pool.setName("wayfield-" + flagPrefix);
              config.jetty.threadPool = pool;
              routes.accept(config);
            });
    try {
      javalin.start(address.getHostAddress(), port);
    } catch (JavalinException e) {
      stop();
      throw new IOException(
          "Cannot listen on %s:%d (%s); choose another with --%s-port or --%s-host."
              .formatted(
                  host, port, ExceptionUtils.getRootCause(e).getMessage(), flagPrefix, flagPrefix),
          e);
    }
  }

  public URI root() {
    String name = address.isAnyLocalAddress() ? "localhost" : host;
    boolean bareIpv6 = name.contains(":") && !name.startsWith("[");
    return URI.create(
        "http://" + (bareIpv6 ? "[" + name + "]" : name) + ":" + javalin.port() + "/");
  }

  public void stop() {
    javalin.stop();
  }
}
