package dev.wayfield.cli.service;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.cli.ServerProcess;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.Scrape;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as an orchestrator sees it: probes, logs and SIGTERM. */
class MonitoringIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);
  private static final String GAVE_UP = "exiting all the same";

  private final HttpClient http = HttpClient.newHttpClient();

  @TempDir Path folder;

  @Test
  void outlivesAnOutageAndSaysSoOnce() throws Exception {
    Path data = folder.resolve("kafka");
    EmbeddedCluster servers = EmbeddedCluster.start(0, 0, data);
    Cluster cluster = servers.cluster();
    int kafkaPort = URI.create("//" + servers.bootstrapServers()).getPort();
    int registryPort = URI.create(servers.registryUrl()).getPort();
    try (var serve = serve("now runs the map keeper, intakes [0], planners [0].", cluster)) {
      assertHealth(serve, 200);
      assertThat(call(serve, "POST", "api/events").statusCode()).isEqualTo(404);
      assertThat(call(serve, "GET", "").statusCode()).isEqualTo(404);

      servers.close();
      waitUntil(() -> call(serve, "GET", "health/ready").statusCode() == 503);
      assertHealth(serve, 503);
      assertThat(Scrape.parse(call(serve, "GET", "metrics").body()))
          .containsEntry("wayfield_kafka_reachable", 0.0)
          .containsEntry("wayfield_lag{topic='wayfield.journal'}", Double.NaN)
          .containsKey("jvm_threads_live_threads");

      servers = EmbeddedCluster.start(kafkaPort, registryPort, data);
      waitUntil(() -> call(serve, "GET", "health/ready").statusCode() == 200);
      try (var site = new TestDeployment(cluster, ONE)) {
        assertThat(site.apply(change("'map':'m'," + RING)).getAccepted()).isTrue();
      }
      assertThat(serve.output().lines().filter(line -> line.contains("Kafka at")).limit(2))
          .satisfiesExactly(
              line -> assertThat(line).contains("WARN", "is out of reach (no broker answers)"),
              line -> assertThat(line).contains("is back after"));

      servers.close();
      serve.terminate();
      assertThat(serve.output()).contains("Stopped").doesNotContain(GAVE_UP, "Exception");
    } finally {
      servers.close();
    }
  }

  @Test
  void stopsWhileItStillLooksForItsCluster() throws Exception {
    try (var mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + mute.getLocalPort();
      try (var serve = serve("Monitor", Cluster.at(address, "http://" + address))) {
        assertHealth(serve, 503);
        serve.terminate();
        assertThat(serve.output()).hasLineCount(1);
      }
    }
  }

  @Test
  void stopsInARebalanceThatWaitsForALostMember() throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    leaveASilentMemberIn(cluster);
    try (var serve = serve("joins the group", cluster);
        var admin = Admin.create(cluster.adminSettings())) {
      String group = cluster.serviceGroup();
      waitUntil(
          () ->
              admin.describeConsumerGroups(List.of(group)).all().get().get(group).groupState()
                  == GroupState.PREPARING_REBALANCE);
      assertHealth(serve, 503);
      assertThat(serve.output()).doesNotContain(ServiceRunner.READY);
      serve.signal();
      // As its session would time out.
      var silent =
          new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove("silent-1")));
      admin.removeMembersFromConsumerGroup(group, silent).all().get();
      serve.finish();
      assertThat(serve.output()).contains("Stopped.").doesNotContain(GAVE_UP);
    }
  }

  private void leaveASilentMemberIn(Cluster cluster) {
    WayfieldService.setUp(cluster, ONE);
    Cluster patient =
        cluster.withSettings(
            Map.of(
                "group.instance.id",
                "silent",
                "session.timeout.ms",
                600_000,
                "state.dir",
                folder.resolve("silent").toString()));
    var settings = new StreamsConfig(WayfieldService.streamsSettings(patient, ONE));
    try (var member = new KafkaStreams(WayfieldService.topology(patient, ONE), settings)) {
      member.start();
      waitUntil(() -> member.state() == KafkaStreams.State.RUNNING);
    }
  }

  private ServerProcess serve(String awaited, Cluster cluster) throws IOException {
    return ServerProcess.start(
        awaited,
        folder,
        Cli.on(
            cluster,
            "serve",
            "--partitions=1",
            "--http-port=0",
            "--monitor-host=127.0.0.1",
            "--monitor-port=0"));
  }

  private void assertHealth(ServerProcess serve, int readiness) throws Exception {
    assertThat(call(serve, "GET", "health/live").statusCode()).isEqualTo(200);
    waitUntil(() -> call(serve, "GET", "health/ready").statusCode() == readiness);
    assertThat(call(serve, "HEAD", "health/ready").statusCode()).isEqualTo(readiness);
  }

  private HttpResponse<String> call(ServerProcess serve, String method, String path)
      throws Exception {
    var request = HttpRequest.newBuilder(URI.create(serve.printed("Monitor") + path));
    return http.send(
        request.method(method, BodyPublishers.noBody()).build(), BodyHandlers.ofString());
  }

  private static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).until(condition);
  }
}
