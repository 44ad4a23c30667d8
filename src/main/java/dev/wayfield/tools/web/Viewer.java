package dev.wayfield.tools.web;

import static dev.wayfield.tools.web.server.HttpExchanges.limited;
import static dev.wayfield.tools.web.server.HttpExchanges.refuse;

import dev.wayfield.client.Cluster;
import dev.wayfield.map.MapException;
import dev.wayfield.tools.web.api.WriteRoutes;
import dev.wayfield.tools.web.page.Feed;
import dev.wayfield.tools.web.page.LiveFeed;
import dev.wayfield.tools.web.page.ReadRoutes;
import dev.wayfield.tools.web.page.RecordingFeed;
import dev.wayfield.tools.web.server.BoundedServer;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import dev.wayfield.tools.web.server.MonitorServer;
import dev.wayfield.tools.web.server.RequestGuard;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.http.staticfiles.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The web server: the viewer's page, the routes behind it, and those of {@link MonitorServer}. */
public final class Viewer implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(Viewer.class);

  private static final int WRITES = 32;

  /** Leaves threads for the health checks when every permit is taken. */
  private static final int THREADS = ReadRoutes.THREADS + WRITES + 24;

  private final HttpSettings settings;
  private final Feed feed;
  private final @Nullable WriteRoutes writes;
  private final InstanceStatus instance;
  private final BoundedServer server;

  /** Shows a cluster, as one more client of its topics. */
  public static Viewer live(HttpSettings settings, Cluster cluster, InstanceStatus instance)
      throws IOException {
    WriteRoutes writes = settings.readOnly() ? null : new WriteRoutes(cluster);
    return new Viewer(settings, new LiveFeed(cluster), writes, instance);
  }

  /** Shows a recording, which is read through once before this returns. */
  public static Viewer recording(HttpSettings settings, Path file) throws IOException {
    return showing(settings, new RecordingFeed(file), InstanceStatus.NONE);
  }

  /** Shows a feed that has no cluster behind it, and so takes no writes. */
  public static Viewer showing(HttpSettings settings, Feed feed, InstanceStatus instance)
      throws IOException {
    return new Viewer(settings, feed, null, instance);
  }

  private Viewer(
      HttpSettings settings, Feed feed, @Nullable WriteRoutes writes, InstanceStatus instance)
      throws IOException {
    this.settings = settings;
    this.feed = feed;
    this.writes = writes;
    this.instance = instance;
    try {
      server =
          new BoundedServer("http", settings.host(), settings.port(), THREADS, this::configure);
    } catch (IOException e) {
      if (writes != null) {
        writes.close();
      }
      feed.close();
      throw e;
    }
  }

  /** The page's address, without the token. */
  public URI address() {
    return server.root();
  }

  private void configure(JavalinConfig config) {
    config.staticFiles.add("/viewer", Location.CLASSPATH);
    config.routes.before(new RequestGuard(settings)::check);
    addRoutes(config.routes);
    addErrorHandlers(config.routes);
  }

  private void addRoutes(RoutesConfig routes) {
    MonitorServer.addRoutes(routes, instance);
    new ReadRoutes(feed, instance, writes == null).addTo(routes);
    var writing = new Semaphore(WRITES);
    routes.post("/api/events", limited(writing, request -> writable().event(request)));
    routes.post("/api/routes", limited(writing, request -> writable().route(request)));
  }

  private WriteRoutes writable() {
    if (writes == null) {
      throw new ForbiddenResponse("This viewer is read-only.");
    }
    return writes;
  }

  private static void addErrorHandlers(RoutesConfig routes) {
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
    // Close these first, to release the threads of callers who wait for an answer.
    if (writes != null) {
      writes.close();
    }
    server.stop();
    feed.close();
  }
}
