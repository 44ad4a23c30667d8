package dev.wayfield.tools.web.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** An HTTP server with a bounded number of threads. */
public final class BoundedServer {
  private static final int IDLE_THREADS = 4;

  /** Java's default of 50 makes the system drop connections that come in a burst. */
  private static final int ACCEPT_QUEUE = AsyncCalls.MAX_CALLS;

  private final Javalin javalin;
  private final String host;
  private final InetAddress address;

  /**
   * Returns once it listens.
   *
   * @param flagPrefix the prefix of the flags that set its host and port, for error messages
   */
  public BoundedServer(
      String flagPrefix,
      String host,
      int port,
      QueuedThreadPool threads,
      Consumer<JavalinConfig> routes)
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
              config.jetty.threadPool = threads;
              config.jetty.addConnector(
                  (server, http) -> {
                    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
                    connector.setHost(address.getHostAddress());
                    connector.setPort(port);
                    connector.setAcceptQueueSize(ACCEPT_QUEUE);
                    return connector;
                  });
              Refusals.addTo(config.routes);
              routes.accept(config);
            });
    try {
      javalin.start();
    } catch (JavalinException e) {
      stop();
      throw new IOException(
          "Cannot listen on %s:%d (%s); choose another with --%s-port or --%s-host."
              .formatted(
                  host, port, ExceptionUtils.getRootCause(e).getMessage(), flagPrefix, flagPrefix),
          e);
    }
  }

  /** A pool for a server, which starts and stops it. */
  public static QueuedThreadPool threads(String name, int most) {
    var pool = new QueuedThreadPool(most, IDLE_THREADS);
    pool.setName("wayfield-" + name);
    return pool;
  }

  public URI root() {
    String name = address.isAnyLocalAddress() ? "localhost" : host;
    boolean bareIpv6 = name.contains(":") && !name.startsWith("[");
    return URI.create(
        "http://" + (bareIpv6 ? "[" + name + "]" : name) + ":" + javalin.port() + "/");
  }

  /** Every route that it serves, such as {@code GET /metrics}. */
  public List<String> routes() {
    return javalin.unsafe.internalRouter.allHttpHandlers().stream()
        .map(handler -> handler.endpoint)
        .filter(endpoint -> endpoint.method.isHttpMethod())
        .map(endpoint -> endpoint.method.name() + " " + endpoint.path)
        .toList();
  }

  public void stop() {
    javalin.stop();
  }
}
