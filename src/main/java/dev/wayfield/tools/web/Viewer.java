package dev.wayfield.tools.web;

import dev.wayfield.client.Cluster;
import dev.wayfield.tools.web.api.HttpApi;
import dev.wayfield.tools.web.page.Feed;
import dev.wayfield.tools.web.page.LiveFeed;
import dev.wayfield.tools.web.page.ReadRoutes;
import dev.wayfield.tools.web.page.RecordingFeed;
import dev.wayfield.tools.web.server.BoundedServer;
import dev.wayfield.tools.web.server.HttpSettings;
import dev.wayfield.tools.web.server.InstanceStatus;
import dev.wayfield.tools.web.server.MonitorServer;
import dev.wayfield.tools.web.server.RequestGuard;
import io.javalin.http.staticfiles.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * The web server: the HTTP API, the viewer's page and its routes, and those of {@link
 * MonitorServer}.
 */
public final class Viewer implements AutoCloseable {
  /**
   * Leaves threads for the health checks, and for calls that never wait, when all others are held.
   */
  private static final int THREADS = ReadRoutes.THREADS + HttpApi.THREADS + 24;

  private final Feed feed;
  private final HttpApi api;
  private final BoundedServer server;

  /** Shows a cluster, as one more client of its topics. */
  public static Viewer live(HttpSettings settings, Cluster cluster, InstanceStatus instance)
      throws IOException {
    return new Viewer(settings, new LiveFeed(cluster), cluster, instance);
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
      HttpSettings settings, Feed feed, @Nullable Cluster cluster, InstanceStatus instance)
      throws IOException {
    this.feed = feed;
    QueuedThreadPool threads = BoundedServer.threads("http", THREADS);
    api = new HttpApi(cluster, settings.readOnly(), feed::listMaps, threads);
    try {
      server =
          new BoundedServer(
              "http",
              settings.host(),
              settings.port(),
              threads,
              config -> {
                config.staticFiles.add("/viewer", Location.CLASSPATH);
                config.routes.before(new RequestGuard(settings)::check);
                MonitorServer.addRoutes(config.routes, instance);
                new ReadRoutes(feed, instance, api.isReadOnly()).addTo(config.routes);
                api.addTo(config.routes);
              });
    } catch (IOException e) {
      api.close();
      feed.close();
      throw e;
    }
  }

  /** The page's address, without the token. */
  public URI address() {
    return server.root();
  }

  List<String> routes() {
    return server.routes();
  }

  @Override
  public void close() {
    api.close();
    server.stop();
    feed.close();
  }
}
