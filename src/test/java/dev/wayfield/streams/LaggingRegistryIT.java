package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.registry.LaggingNode;
import dev.wayfield.kafka.registry.OtherWriter;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaggingRegistryIT {
  private static final String ONE_OFF =
      "'agent':'a','id':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}";
  private static final ServiceOptions ONE_PLANNER = ServiceOptions.DEFAULTS.withPartitions(1);

  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final String requests = cluster.topics().routeRequests();

  @TempDir Path state;

  @Test
  void anotherNodeIsAsked() throws Exception {
    try (var lagging = new LaggingNode(cluster);
        var current = new LaggingNode(cluster);
        var site = new TestDeployment(cluster, ONE_PLANNER);
        var service = start(lagging.url() + "," + current.url())) {
      current.catchUp();
      site.apply(change("'map':'m'," + RING));

      // It is too old to wait, so only the second node can save it.
      site.sendRaw(withNewSchema("new", System.currentTimeMillis() - 60_000));

      assertAnswered(site, "new", 0);
      assertThat(lagging.misses()).isPositive();
      assertThat(service.hasFailed()).isFalse();
    }
  }

  @Test
  void aFreshRecordWaitsForTheNodeAndOldOnesWithBadIdsDoNot() throws Exception {
    try (var lagging = new LaggingNode(cluster);
        var site = new TestDeployment(cluster, ONE_PLANNER);
        var service = start(lagging.url())) {
      site.apply(change("'map':'m'," + RING));
      long old = System.currentTimeMillis() - 60_000;
      for (byte id = 0; id < 20; id++) {
        site.sendRaw(new ProducerRecord<>(requests, 0, old, null, new byte[] {0, 1, 0, 0, id, 0}));
      }
      site.waitUntil(() -> site.seen(DeadLetter.class, any -> true).size() == 20);
      assertThat(lagging.misses()).as("one call for each, and so no wait").isEqualTo(20);

      // Its time is ahead, so that it is still fresh when a slow machine gets to it.
      site.sendRaw(withNewSchema("new", System.currentTimeMillis() + 60_000));
      site.waitUntil(() -> lagging.misses() > 20);
      lagging.catchUp();

      assertAnswered(site, "new", 20);
      assertThat(service.hasFailed()).isFalse();
    }
  }

  private WayfieldService start(String registryUrls) {
    return WayfieldService.start(
        cluster.withSettings(
            Map.of("schema.registry.url", registryUrls, "state.dir", state.toString())),
        ONE_PLANNER);
  }

  private ProducerRecord<byte[], byte[]> withNewSchema(String id, long timeMs) throws IOException {
    RouteRequest request = request(ONE_OFF, id);
    Schema schema =
        OtherWriter.withField(request, "RouteRequest", "{'name':'note','type':'int','default':0}");
    return new ProducerRecord<>(
        requests,
        0,
        timeMs,
        null,
        OtherWriter.write(cluster, requests, schema, request, record -> {}));
  }

  private static void assertAnswered(TestDeployment site, String id, int earlierDeadLetters) {
    site.waitUntil(
        () ->
            !site.seen(FullPath.class, any -> true).isEmpty()
                || site.seen(DeadLetter.class, any -> true).size() > earlierDeadLetters);
    assertThat(site.seen(DeadLetter.class, any -> true)).hasSize(earlierDeadLetters);
    assertThat(site.path(id, 1).getCost()).isEqualTo(3);
  }
}
