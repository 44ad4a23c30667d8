package dev.wayfield.tools.web.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.tools.web.server.AsyncCalls;
import dev.wayfield.tools.web.server.QueryParameters;
import dev.wayfield.tools.web.server.Reply;
import dev.wayfield.tools.web.stream.AnswerStreams;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.NotFoundResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The routes of the stable API. {@code openapi.yaml} describes them, and a test holds it to these.
 */
public final class HttpApi implements AutoCloseable {
  /** The most threads that its routes hold for long. */
  public static final int THREADS = MapUploads.AT_ONCE;

  private static final Duration LAST_REPLIES = Duration.ofSeconds(1);

  private final Supplier<CompletableFuture<List<ObjectNode>>> maps;
  private final Executor executor;
  private final AsyncCalls calls;
  private final @Nullable ClusterGateway gateway;
  private final @Nullable AnswerStreams streams;

  /**
   * Connects to nothing until it is called.
   *
   * @param cluster null for a recording
   * @param maps lists the maps
   * @param executor the server's threads
   */
  public HttpApi(
      @Nullable Cluster cluster,
      boolean readOnly,
      Supplier<CompletableFuture<List<ObjectNode>>> maps,
      Executor executor) {
    this.maps = maps;
    this.executor = executor;
    calls = new AsyncCalls(executor);
    gateway = cluster == null || readOnly ? null : new ClusterGateway(cluster);
    streams = cluster == null ? null : new AnswerStreams(cluster, executor);
  }

  public boolean isReadOnly() {
    return gateway == null;
  }

  public void addTo(RoutesConfig routes) {
    routes.post(
        "/api/events",
        writing(
            QueryParameters.NONE,
            cluster -> calls.servingBody(new EventRoutes(cluster, executor)::post)));
    routes.post(
        "/api/routes",
        writing(
            QuestionRoutes.PARAMETERS,
            cluster -> calls.servingBody(new QuestionRoutes(cluster)::route)));
    routes.post(
        "/api/queries",
        writing(
            QuestionRoutes.PARAMETERS,
            cluster -> calls.servingBody(new QuestionRoutes(cluster)::query)));
    routes.post(
        "/api/maps",
        writing(MapUploads.PARAMETERS, cluster -> calls.serving(new MapUploads(cluster)::post)));
    routes.get(
        "/api/maps",
        QueryParameters.NONE.guard(
            calls.serving(
                request -> maps.get().thenApply(list -> Reply.ok(Map.of("maps", list))))));
    routes.get("/api/answers", AnswerStreams.PARAMETERS.guard(this::stream));
    routes.get(
        "/api/openapi.json",
        QueryParameters.NONE.guard(
            calls.serving(
                request -> CompletableFuture.completedFuture(Reply.ok(OpenApiDocument.get())))));
  }

  private void stream(Context request) {
    if (streams == null) {
      throw new NotFoundResponse("This server shows a recording, which has no stream of answers.");
    }
    streams.serve(request);
  }

  /** The only way to a gateway, so that no route can write on a read-only server. */
  private Handler writing(QueryParameters parameters, Function<ClusterGateway, Handler> route) {
    if (gateway == null) {
      return request -> {
        throw new ForbiddenResponse("This server is read-only.");
      };
    }
    return parameters.guard(route.apply(gateway));
  }

  /** Tells those who wait that the server is stopping. Call it while the server still runs. */
  @Override
  public void close() {
    if (gateway != null) {
      gateway.close();
    }
    if (streams != null) {
      streams.close();
    }
    calls.awaitIdle(LAST_REPLIES);
  }
}
