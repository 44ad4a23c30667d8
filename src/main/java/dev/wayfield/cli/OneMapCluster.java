package dev.wayfield.cli;

import dev.wayfield.client.WayfieldClient;
import dev.wayfield.embedded.EmbeddedWayfield;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.RouteRequest;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A client of an embedded cluster and service, with one map from a file loaded. */
final class OneMapCluster implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 300;

  private final WayfieldClient client;

  OneMapCluster(EmbeddedWayfield system) {
    client = WayfieldClient.connect(system.cluster());
  }

  void load(Path file, MapDefinition definition) {
    OneMapPlanner.requireAccepted(
        withTimeout(client.sendMap(OneMapPlanner.nameOf(file), definition)).join(), file);
  }

  CompletableFuture<FullPath> ask(RouteRequest request) {
    return withTimeout(client.route(request));
  }

  @Override
  public void close() {
    client.close();
  }

  private static <T> CompletableFuture<T> withTimeout(CompletableFuture<T> answer) {
    return answer
        .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .exceptionallyCompose(
            fault ->
                CompletableFuture.failedFuture(
                    fault instanceof TimeoutException
                        ? Failure.outOfReach("the embedded service has stopped answering", fault)
                        : fault));
  }
}
