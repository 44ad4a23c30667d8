package dev.wayfield.cli.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.kafka.registry.PlainSchema;
import dev.wayfield.kafka.registry.RegistryClient;
import dev.wayfield.kafka.registry.RegistryClient.SchemaStatus;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks shapes and counts. Speeds belong to the machine. */
@Timeout(300)
class BenchIT {
  private static final String SHORT = "bench --seconds 1 --warm-up 0 --rate 200 --agents 40 ";

  @RegisterExtension static final RunningService SERVICE = new RunningService();

  private static Cli.Result run(String line) {
    Cli.Result result = Cli.run((Object[]) Cli.on(SERVICE.cluster(), (Object[]) line.split(" ")));
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  @Test
  void comparesWithABareTopologyThatWritesAsMuchAndLeavesNothingBehind() throws Exception {
    Cli.Result result = run(SHORT + "--baseline --json --partitions 2 --threads 2");
    JsonNode service = result.json().get(0);
    JsonNode bare = service.get("baseline");

    for (JsonNode side : List.of(service, bare)) {
      assertThat(side.get("answered").asLong()).isEqualTo(side.get("sent").asLong());
      assertThat(side.get("timed").asLong()).isEqualTo(200);
      assertThat(Stream.of("p50", "p90", "p99", "p999", "max"))
          .map(percentile -> side.get("latencyMs").get(percentile).asDouble())
          .isSorted()
          .allMatch(ms -> ms > 0);
      // The intake writes each agent once in a commit. The service also writes its offsets.
      assertThat(side.at("/perPosition/records").asDouble()).isBetween(3.0, 4.5);
      assertThat(side.at("/perPosition/cpuMicros").asDouble()).isPositive();
      assertThat(side.get("threads")).hasSize(2);
      assertThat(
              side.get("threads").findValues("intake").stream().mapToLong(JsonNode::asLong).sum())
          .isEqualTo(side.get("sent").asLong());
    }
    assertThat(service.get("shareFromTables").asDouble()).isEqualTo(1);
    assertThat(bare.at("/perPosition/bytes").asDouble())
        .isCloseTo(service.at("/perPosition/bytes").asDouble(), withinPercentage(25));
    assertThat(service.get("throughputRatio").asDouble())
        .isEqualTo(service.get("throughput").asDouble() / bare.get("throughput").asDouble());
    assertThat(service.get("p99Ratio").asDouble())
        .isEqualTo(service.at("/latencyMs/p99").asDouble() / bare.at("/latencyMs/p99").asDouble());

    String prefix = result.err().replaceAll("(?s).*under the prefix (\\S+).*", "$1");
    assertThat(prefix).startsWith(SERVICE.cluster().topics().prefix() + "bench-");
    assertNothingIsLeft(prefix);
  }

  private static void assertNothingIsLeft(String prefix) throws Exception {
    Cluster cluster = SERVICE.cluster();
    String ofBench = cluster.topics().prefixed("bench-");
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      await()
          .atMost(Duration.ofSeconds(60))
          .untilAsserted(
              () ->
                  assertThat(admin.listTopics().names().get())
                      .contains(cluster.topics().nextSteps())
                      .noneMatch(topic -> topic.startsWith(ofBench)));
      assertThat(admin.listGroups().all().get())
          .map(GroupListing::groupId)
          .contains(cluster.serviceGroup())
          .noneMatch(group -> group.startsWith(ofBench));
    }
    var registry = new RegistryClient(cluster.settings());
    var schema = PlainSchema.of(AgentPosition.getClassSchema());
    assertThat(registry.schemaStatus(prefix + "agent-positions-value", schema))
        .isEqualTo(SchemaStatus.NEW);
    assertThat(registry.schemaStatus(cluster.topics().agentPositions() + "-value", schema))
        .isEqualTo(SchemaStatus.REGISTERED);
  }

  @Test
  void drivesADeployedServiceAndTakesItsMapAndTripsAway() {
    assertThat(run(SHORT + "--deployed").out())
        .contains("40 agents sent 202 positions. All were answered", "99th percentile")
        .doesNotContain("flat out");

    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () -> {
              assertThat(run("map list").out()).doesNotContain("bench-");
              assertThat(run("tail --from-beginning --idle 0.2").json())
                  .filteredOn(answer -> answer.get("type").asText().equals("next-step"))
                  .filteredOn(step -> step.get("status").asText().equals("CANCELLED"))
                  .hasSize(40);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--rate 0, --rate takes a number",
    "--seconds NaN, --seconds takes a number",
    "--instances 0, --instances takes a number",
    "--deployed --baseline, --baseline is for a service that bench starts",
    "--deployed --partitions 2, --partitions is for a service that bench starts"
  })
  void refusesFlagsThatMakeNoSense(String flags, String reason) {
    Cli.Result result =
        Cli.run((Object[]) Cli.on(SERVICE.cluster(), (Object[]) ("bench " + flags).split(" ")));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(reason);
  }
}
