package dev.wayfield.cli.service;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.NextStep;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.tools.embedded.SharedCluster;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class DoctorIT {
  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final Topics topics = cluster.topics();
  private final Admin admin = Admin.create(cluster.adminSettings());

  @AfterEach
  void closeAdmin() {
    admin.close();
  }

  private static List<String> findings(Cluster cluster, int status, String... flags) {
    Cli.Result result =
        Cli.runAt(
            cluster, Stream.concat(Stream.of("doctor", "--json"), Stream.of(flags)).toArray());
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    return result.json().stream()
        .map(finding -> finding.valueStream().map(JsonNode::asText).collect(joining(" ")))
        .toList();
  }

  private static void assertFinds(List<String> findings, String... patterns) {
    for (String pattern : patterns) {
      assertThat(findings).as(pattern).anyMatch(Pattern.compile(pattern).asPredicate());
    }
  }

  @Test
  void itSaysWhatIsMissingMakesNothingAndPassesOnceThatIsMended() throws Exception {
    for (int run = 0; run < 2; run++) {
      assertFinds(
          findings(cluster, ExitStatus.NEGATIVE, "--replication-factor=99"),
          "topics FAIL Kafka lacks .* `wayfield topics --create`",
          "replication FAIL .* 99",
          "schemas WARN .* not registered yet .* and 7 more");
    }
    assertThat(admin.listTopics().names().get())
        .noneMatch(name -> name.startsWith(topics.prefix()));
    Cluster cautious = cluster.withSettings(Map.of("auto.register.schemas", false));
    assertFinds(findings(cautious, ExitStatus.NEGATIVE), "schemas FAIL .* auto.register.schemas");

    assertThat(Cli.runAt(cluster, "topics", "--create", "--partitions=1").out())
        .contains("; 0 were there", "Registered 9 schemas");
    assertThat(Cli.runAt(cluster, "topics", "--create").out()).startsWith("Created 0 topics");
    assertFinds(
        findings(cautious, ExitStatus.DONE),
        "topics OK",
        "transactions OK",
        "schemas OK",
        "clock OK",
        "lag OK no record",
        "service WARN none is running");
    assertFinds(findings(cluster, ExitStatus.NEGATIVE, "--as=client"), "service FAIL none");

    try (var client = WayfieldClient.connect(cluster)) {
      for (int position = 0; position < 10_001; position++) {
        client.sendPosition("a", "floor", JsonEvents.at(0, 0));
      }
      client.flush();
    }
    assertFinds(findings(cluster, ExitStatus.DONE), "lag WARN up to 10,001 records");
  }

  @Test
  void theHistoryOfMapsMayHaveARetention() {
    assertThat(Cli.runAt(cluster, "topics", "--create", "--map-history-hours=24").status())
        .isZero();

    assertThat(Cli.runAt(cluster, "doctor").out())
        .containsPattern("OK +topics")
        .doesNotContain("map-changes", "map-status");
    assertThat(Cli.runAt(cluster, "doctor", "--map-history-hours=48").out())
        .containsPattern("WARN .*map-changes keeps records for 86400000 ms");
  }

  @Test
  void itNamesEveryMisfitAtOnce() throws Exception {
    List<NewTopic> misfits =
        List.of(
            topic(topics.prefixed("journal"), 2, "retention.ms", "60000"),
            topic(topics.agentPositions(), 3, "cleanup.policy", "compact"),
            topic(topics.nextSteps(), 5, "max.message.bytes", "1000"),
            topic(topics.prefixed("map-snapshots"), 1, "cleanup.policy", "delete"),
            topic(topics.fullPaths(), 2, "min.insync.replicas", "2"),
            topic(cluster.serviceGroup() + "-planner-changelog", 2, "cleanup.policy", "delete"));
    admin.createTopics(misfits).all().get();
    new AvroSerde<>(new RegistryClient(cluster.settings()), NextStep.class)
        .register(topics.routeRequests());
    Cluster impatient =
        cluster.withSettings(Map.of("session.timeout.ms", 10, "transaction.timeout.ms", 1 << 30));

    // Brokers take a moment to hear of new topics.
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertFinds(
                    findings(impatient, ExitStatus.NEGATIVE),
                    "WARN .*journal keeps records for 60000 ms.* set its retention.ms to 604800000",
                    "FAIL .*agent-positions has 3 partitions, but this deployment needs 2",
                    "FAIL .*agent-positions is compacted",
                    "FAIL .*next-steps takes records of only 1000 bytes",
                    "FAIL .*map-snapshots deletes old records",
                    "replication WARN .*full-paths; set min.insync.replicas below",
                    "FAIL .*planner-changelog deletes old records",
                    "transactions FAIL .* group.min.session.timeout.ms; set it to",
                    "transactions FAIL .* transaction.max.timeout.ms; set it to",
                    "schemas FAIL .* not compatible .* the topic \\S*route-requests;"));
  }

  @Test
  void aRegistryThatIsAwayDoesNotHideKafkasFindings() throws Exception {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      Cluster away =
          cluster.withSettings(
              Map.of(
                  "schema.registry.url", "http://a:s3cret@" + address, "http.call.timeout.ms", 50));
      assertFinds(
          findings(away, ExitStatus.OUT_OF_REACH),
          "kafka OK",
          "topics FAIL",
          "registry DOWN The schema registry at http://" + address + " is out of reach");
    }
  }

  private static NewTopic topic(String name, int partitions, String setting, String value) {
    return new NewTopic(name, partitions, (short) 1).configs(Map.of(setting, value));
  }
}
