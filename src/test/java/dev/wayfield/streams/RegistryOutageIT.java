package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.registry.OtherWriter;
import dev.wayfield.kafka.registry.RegistryRetry;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryOutageIT {
  private static final String ONE_OFF =
      "'agent':'a','id':'%s','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0}";

  @Test
  void aRecordWithANewSchemaWaitsForTheRegistryEvenThroughARestart(@TempDir Path folder)
      throws Exception {
    Path schemas = folder.resolve("schemas.json");
    DevelopmentRegistry registry = DevelopmentRegistry.start(0, schemas);
    int port = URI.create(registry.url()).getPort();
    Cluster cluster =
        SharedCluster.withFreshPrefix().withSettings(Map.of("schema.registry.url", registry.url()));
    try (var site = new TestDeployment(cluster, ServiceOptions.DEFAULTS.withPartitions(1))) {
      WayfieldService first = site.start(folder);
      site.apply(change("'map':'m'," + RING));
      site.send(request(ONE_OFF, "before"));
      site.path("before", 1);
      site.step("before", 1);
      var waited = withNewSchema(cluster, "waited");
      var interrupted = withNewSchema(cluster, "interrupted");

      registry.close();
      site.send(request(ONE_OFF, "known-schema"));
      assertThat(site.path("known-schema", 1).getCost()).isEqualTo(3);
      site.sendRaw(waited);
      awaitAThreadWaitingForTheRegistry();
      registry = DevelopmentRegistry.start(port, schemas);
      assertThat(site.path("waited", 1).getCost()).isEqualTo(3);

      registry.close();
      site.sendRaw(interrupted);
      awaitAThreadWaitingForTheRegistry();
      first.close();
      registry = DevelopmentRegistry.start(port, schemas);
      site.start(folder);
      assertThat(site.path("interrupted", 1).getCost()).isEqualTo(3);

      assertThat(site.seen(FullPath.class, any -> true)).hasSize(4);
      assertThat(site.seen(DeadLetter.class, any -> true)).isEmpty();
    } finally {
      registry.close();
    }
  }

  /** A request from a producer that has a field of its own, and so a schema id of its own. */
  private static ProducerRecord<byte[], byte[]> withNewSchema(Cluster cluster, String id)
      throws IOException {
    RouteRequest request = request(ONE_OFF, id);
    String topic = cluster.topics().routeRequests();
    Schema schema =
        OtherWriter.withField(
            request, "RouteRequest", "{'name':'" + id + "','type':'int','default':0}");
    return new ProducerRecord<>(
        topic, OtherWriter.write(cluster, topic, schema, request, record -> {}));
  }

  private static void awaitAThreadWaitingForTheRegistry() {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () ->
                Thread.getAllStackTraces().values().stream()
                    .flatMap(Arrays::stream)
                    .anyMatch(
                        frame ->
                            frame.getClassName().equals(RegistryRetry.class.getName())
                                && frame.getMethodName().equals("backOff")));
  }
}
