package dev.wayfield.cli.service;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service with the heap that a JVM takes in a container of 2 GB, and a map too large for it. */
class SmallHeapIT {
  private static final String ROUTE =
      "'agent':'a','map':'%s','from':{'x':0,'y':0},'to':{'x':3,'y':0}";
  private static final String SLOW_CELL =
      "'map':'large','edits':[{'op':'COST','factor':2,'area':{'places':[{'x':1,'y':0}]}}]";

  private final Cluster cluster = SharedCluster.withFreshPrefix();

  @TempDir Path folder;

  @Test
  void theDefaultLimitsRefuseTheMapAndNameTheHeap() throws Exception {
    try (var service = serve();
        var client = WayfieldClient.connect(cluster)) {
      MapStatus status = client.sendChange(largeGrid()).get(3, TimeUnit.MINUTES);

      assertThat(status.getAccepted()).isFalse();
      assertThat(status.getMessage()).contains("-Xmx");
      assertThat(service.output()).doesNotContain("ERROR");
    }
  }

  @Test
  void withTheLimitsRaisedOnlyThatMapFailsUntilItIsRemoved() throws Exception {
    try (var service = serve("--limit=all-maps-bytes=5g,change-bytes=64m");
        var client = WayfieldClient.connect(cluster)) {
      for (MapChange change :
          List.of(change("'map':'small'," + RING), largeGrid(), change(SLOW_CELL))) {
        assertThat(client.sendChange(change).get(3, TimeUnit.MINUTES).getMessage()).isNull();
      }

      // Goals are spread over the planners, of which some had room for the change.
      List<FullPath> paths = new ArrayList<>();
      for (int y = 0; y < 8; y++) {
        RouteRequest request = request(ROUTE, "large");
        request.getTo().setY((double) y);
        paths.add(client.route(request).get(3, TimeUnit.MINUTES));
      }
      assertThat(paths)
          .filteredOn(path -> path.getStatus() == Status.FAILED)
          .allMatch(path -> path.getMessage().contains("-Xmx"))
          .anyMatch(path -> path.getMessage().contains("the map 'large'"));
      assertThat(route(client, "small").getCost()).isEqualTo(3);

      client.sendChange(change("'map':'large','remove':true")).get(3, TimeUnit.MINUTES);
      client.sendChange(change("'map':'large'," + RING)).get(3, TimeUnit.MINUTES);
      assertThat(route(client, "large").getCost()).isEqualTo(3);
      assertThat(service.output()).contains("raise -Xmx").doesNotContain("please report");
    }
  }

  private static FullPath route(WayfieldClient client, String map) throws Exception {
    return client.route(request(ROUTE, map)).get(3, TimeUnit.MINUTES);
  }

  private static MapChange largeGrid() {
    MapChange large = change("'map':'large'," + RING);
    large.getDefine().getGrid().setRows(Collections.nCopies(4000, ".".repeat(4000)));
    return large;
  }

  private ServerProcess serve(String... flags) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("serve", "--http-port=0"));
    arguments.addAll(SharedCluster.flags(cluster));
    arguments.addAll(List.of(flags));
    var service =
        new ServerProcess(
            folder, Map.of("_JAVA_OPTIONS", "-Xmx512m"), arguments.toArray(String[]::new));
    service.awaitOutput("(" + ServiceRunner.READY + ")");
    return service;
  }
}
