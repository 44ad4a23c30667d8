package dev.wayfield.tools.web.server;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.URI;

/**
 * Serves the health checks and the metrics, and nothing else. They contain no text from users and
 * change nothing, so this port needs no token.
 */
public final class MonitorServer implements AutoCloseable {
  static final String LIVE_PATH = "/health/live";
  static final String READY_PATH = "/health/ready";

  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
  private static final int THREADS = 32;

  private final BoundedServer server;

  public MonitorServer(String host, int port, InstanceStatus instance) throws IOException {
    server =
        new BoundedServer(
            "monitor",
            host,
            port,
            BoundedServer.threads("monitor", THREADS),
            config -> addRoutes(config.routes, instance));
  }

  /** The viewer serves these routes too. */
  public static void addRoutes(RoutesConfig routes, InstanceStatus instance) {
    routes.get(LIVE_PATH, request -> report(request, "live", instance.isLive()));
    routes.get(READY_PATH, request -> report(request, "ready", instance.isReady()));
    // Javalin would answer HEAD with 200 by itself, whatever the state.
    routes.head(LIVE_PATH, request -> report(request, "live", instance.isLive()));
    routes.head(READY_PATH, request -> report(request, "ready", instance.isReady()));
    routes.get(
        "/metrics", request -> request.contentType(PROMETHEUS_TEXT).result(instance.metrics()));
  }

  private static void report(Context request, String state, boolean holds) {
    request
        .status(holds ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
        .result((holds ? "" : "not ") + state + "\n");
  }

  public URI address() {
    return server.root();
  }

  @Override
  public void close() {
    server.stop();
  }
}
