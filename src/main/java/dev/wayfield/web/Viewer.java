package dev.wayfield.web;

import static dev.wayfield.web.Exchanges.refuse;
import static dev.wayfield.web.Exchanges.seated;

import dev.wayfield.client.Cluster;
import dev.wayfield.map.MapException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The web server: the viewer's page, the routes behind it, and the health checks. */
public final class Viewer implements AutoCloseable {
  static final String LIVE_PATH = "/health/live";
  static final String READY_PATH = "/health/ready";

  /** How many replies the size of a map may be under way at once. */
  static final int LARGE_REPLIES = 4;

  private static final Logger LOG = LoggerFactory.getLogger(Viewer.class);
  private static final int SMALL_REPLIES = 16;
  private static final int WRITES = 32;

  /** Leaves threads for the health checks when every seat is taken. */
  private static final int THREADS = LARGE_REPLIES + SMALL_REPLIES + WRITES + 24;

  private final HttpSettings settings;
  private final Feed feed;
  private final @Nullable WriteRoutes writes;
  private final Instance instance;
  private final Javalin server;

  /** Shows a cluster, as one more client of its topics. */
  public static Viewer live(HttpSettings settings, Cluster cluster, Instance instance)
      throws IOException {
    WriteRoutes writes = settings.readOnly() ? null : new WriteRoutes(cluster);
    return new Viewer(settings, new LiveFeed(cluster), writes, instance);
  }

  /** Shows a recording, which is read through once before this returns. */
  public static Viewer recording(HttpSettings settings, Path file) throws IOException {
    return new Viewer(settings, new RecordingFeed(file), null, Instance.NONE);
  }

  Viewer(HttpSettings settings, Feed feed, @Nullable WriteRoutes writes, Instance instance)
      throws IOException {
    this.settings = settings;
    this.feed = feed;
    this.writes = writes;
    this.instance = instance;
    server = Javalin.create(this::configure);
    try {
      server.start(settings.address().getHostAddress(), settings.port());
    } catch (JavalinException e) {
      close();
      throw new IOException(
          "The viewer cannot listen on %s (%s); choose another with --http-port or --http-host."
              .formatted(settings, ExceptionUtils.getRootCause(e).getMessage()),
          e);
    }
  }

  /** The page's address, without the token. */
  public URI address() {
    InetAddress bound = settings.address();
    String host = bound.isAnyLocalAddress() ? "localhost" : settings.host();
    boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
    return URI.create("http://" + (bareIpv6 ? "[" + host + "]" : host) + ":" + server.port() + "/");
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.http.prefer405over404 = true;
    var threads = new QueuedThreadPool(THREADS, 4);
    threads.setName("wayfield-http");
    config.jetty.threadPool = threads;
    config.staticFiles.add("/viewer", Location.CLASSPATH);
    config.routes.before(new Guard(settings)::check);
    addRoutes(config.routes);
    addRefusals(config.routes);
  }

  private void addRoutes(RoutesConfig routes) {
    routes.get(LIVE_PATH, request -> request.result("live\n"));
    routes.get(
        READY_PATH,
        request -> {
          boolean ready = instance.ready().getAsBoolean();
          request.status(ready ? 200 : 503).result(ready ? "ready\n" : "not ready\n");
        });

    var reads = new ReadRoutes(feed, instance, writes == null);
    var small = new Semaphore(SMALL_REPLIES);
    routes.get("/api/info", seated(small, request -> reads.info()));
    routes.get("/api/frame", seated(small, reads::frame));
    routes.get("/api/agents", seated(small, reads::agents));
    var large = new Semaphore(LARGE_REPLIES);
    routes.get("/api/map", seated(large, reads::map));
    routes.get("/api/table", seated(large, reads::table));
    routes.post("/api/explored", seated(large, reads::explored));
    var writing = new Semaphore(WRITES);
    routes.post("/api/events", seated(writing, request -> writable().event(request)));
    routes.post("/api/routes", seated(writing, request -> writable().route(request)));
  }

  private WriteRoutes writable() {
    if (writes == null) {
      throw new ForbiddenResponse("This viewer is read-only.");
    }
    return writes;
  }

  private static void addRefusals(RoutesConfig routes) {
    routes.exception(
        HttpResponseException.class,
        (e, request) -> refuse(request, e.getStatus(), e.getMessage()));
    routes.exception(
        IllegalArgumentException.class, (e, request) -> refuse(request, 400, e.getMessage()));
    routes.exception(MapException.class, (e, request) -> refuse(request, 400, e.getMessage()));
    routes.exception(IOException.class, (e, request) -> refuse(request, 400, e.getMessage()));
    routes.exception(KafkaException.class, (e, request) -> refuse(request, 503, e.getMessage()));
    routes.exception(
        Exception.class,
        (e, request) -> {
          LOG.error("The viewer failed to serve a request", e);
          refuse(request, 500, "The server failed; its log says why.");
        });
  }

  @Override
  public void close() {
    // First, so that callers who wait for an answer let go of their threads.
    if (writes != null) {
      writes.close();
    }
    server.stop();
    feed.close();
  }
}
