package dev.wayfield.cli.routes;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.tools.embedded.EmbeddedWayfield;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A client of an embedded cluster and service, with one map from a file loaded. */
final class SingleMapCluster implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 300;

  private final WayfieldClient client;

  SingleMapCluster(EmbeddedWayfield system) {
    client = WayfieldClient.connect(system.cluster());
  }

  void load(Path file, MapDefinition definition) {
    SingleMapPlanner.requireAccepted(
        withTimeout(client.sendMap(SingleMapPlanner.nameOf(file), definition)).join(), file);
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
                        ? CommandException.outOfReach(
                            "the embedded service has stopped answering", fault)
                        : fault));
  }
}
