package dev.wayfield.cli.service;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.cli.KafkaTools;
import dev.wayfield.cli.support.ExitStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is printed, with no cluster. {@code SecuredClusterIT} runs it on one. */
class TopicsCommandTest {
  private static JsonNode printed(String... flags) {
    Cli.Result result =
        Cli.run(Stream.concat(Stream.of("topics", "--json"), Stream.of(flags)).toArray());
    assertThat(result.status()).as(result.err()).isZero();
    return result.json().get(0);
  }

  private static Map<String, String> ofEachTopic(JsonNode printed, String pointer) {
    return printed
        .get("topics")
        .valueStream()
        .collect(toMap(topic -> topic.get("name").asText(), topic -> topic.at(pointer).asText()));
  }

  @Test
  void retentionNeverReachesMapsOrState() {
    JsonNode printed = printed("--prefix=", "--retention-hours=2", "--journal-hours=3");
    assertThat(ofEachTopic(printed, "/config/retention.ms"))
        .containsEntry("agent-positions", "7200000")
        .containsEntry("full-paths", "7200000")
        .containsEntry("dead-letters", "7200000")
        .containsEntry("journal", "10800000")
        .containsEntry("checkpoints", "10800000")
        .containsEntry("map-changes", "-1")
        .containsEntry("map-status", "-1")
        .containsEntry("service-planner-changelog", "");
    assertThat(ofEachTopic(printed, "/config/cleanup.policy"))
        .allSatisfy(
            (name, policy) ->
                assertThat(policy)
                    .isEqualTo(
                        name.endsWith("-changelog") || name.equals("map-snapshots")
                            ? "compact"
                            : "delete"));
  }

  @Test
  void theHistoryOfMapsCanHaveARetentionButTheirSnapshotsNever() {
    JsonNode printed = printed("--prefix=", "--map-history-hours=2");
    assertThat(ofEachTopic(printed, "/config/retention.ms"))
        .containsEntry("map-changes", "7200000")
        .containsEntry("map-status", "7200000")
        .containsEntry("map-snapshots", "");
    assertThat(ofEachTopic(printed, "/config/message.timestamp.type"))
        .containsEntry("map-changes", "LogAppendTime");
  }

  @Test
  void theFileSetsCopiesAndMoreForEveryTopicAndAFlagWins(@TempDir Path folder) throws Exception {
    String config =
        "--config="
            + Files.writeString(
                folder.resolve("c"), "replication.factor=3\ntopic.min.insync.replicas=2");
    assertThat(ofEachTopic(printed(), "/replicationFactor").values()).containsOnly("null");
    assertThat(ofEachTopic(printed(config), "/replicationFactor").values()).containsOnly("3");
    JsonNode flagged = printed(config, "--replication-factor=5");
    assertThat(ofEachTopic(flagged, "/replicationFactor").values()).containsOnly("5");
    assertThat(ofEachTopic(flagged, "/config/min.insync.replicas").values()).containsOnly("2");
  }

  @Test
  void aPrincipalForTheBridgeAddsItsTopicsAndTheRightsToThem() {
    assertThat(printed().toString()).doesNotContain("bridge", "action");

    JsonNode printed = printed("--prefix=", "--bridge-principal=User:b", "--replication-factor=3");
    assertThat(ofEachTopic(printed, "/replicationFactor"))
        .containsEntry("vda5050-bridge", "3")
        .containsEntry("vehicle-actions", "3")
        .containsEntry("action-results", "3");
    assertThat(rightsOf("service", printed)).isEqualTo(rightsOf("service", printed("--prefix=")));
    List<String> ofPlainClient = rightsOf("client", printed("--prefix="));
    assertThat(rightsOf("client", printed))
        .containsAll(ofPlainClient)
        .filteredOn(right -> !ofPlainClient.contains(right))
        .containsExactlyInAnyOrder("WRITE TOPIC vehicle-actions", "READ TOPIC action-results");
    assertThat(rightsOf("bridge", printed))
        .containsAll(ofPlainClient)
        .filteredOn(right -> !ofPlainClient.contains(right))
        .containsExactlyInAnyOrder(
            "READ TOPIC vehicle-actions",
            "WRITE TOPIC action-results",
            "READ TOPIC vda5050-bridge",
            "WRITE TOPIC vda5050-bridge",
            "READ GROUP vda5050-bridge",
            "WRITE TRANSACTIONAL_ID vda5050-bridge");
  }

  private static List<String> rightsOf(String role, JsonNode printed) {
    return printed
        .get("acls")
        .valueStream()
        .filter(acl -> acl.get("role").asText().equals(role))
        .map(
            acl ->
                String.join(
                    " ",
                    acl.get("operation").asText(),
                    acl.get("resourceType").asText(),
                    acl.get("name").asText()))
        .toList();
  }

  @Test
  void noNameOrPatternOfOnePrefixCoversOneOfAnother() {
    // A longer prefix could only meet the empty one by beginning with part of one of its names.
    List<JsonNode> acls = printed("--prefix=").get("acls").valueStream().toList();
    for (JsonNode acl : acls) {
      String name = acl.get("name").asText();
      for (JsonNode other : acls) {
        String suffix = other.get("name").asText();
        if (other.get("resourceType").equals(acl.get("resourceType")) && !suffix.equals(name)) {
          assertThat(name).doesNotEndWith(suffix);
        }
      }
      if (!acl.get("patternType").asText().equals("LITERAL")) {
        assertThat(Cli.run("topics", "--prefix=" + name).err()).contains("cannot begin");
      }
    }
    assertThat(acls).anyMatch(acl -> acl.get("patternType").asText().equals("PREFIXED"));
  }

  @Test
  void aShellGetsOddNamesBackAsTheyWere(@TempDir Path folder) throws Exception {
    String principal = "User:CN=Pat O'Neil, O=$HOME & `sons`";
    Path config = Files.writeString(folder.resolve("my settings"), "ssl.key.password=s3cret");
    String script = Cli.run("topics", "--client-principal", principal, "--config", config).out();

    assertThat(script).doesNotContain("s3cret");
    assertThat(KafkaTools.commandsIn(script))
        .allSatisfy(words -> assertThat(words).containsSequence("--command-config", "" + config))
        .last()
        .satisfies(words -> assertThat(words).containsSequence("--allow-principal", principal));
  }

  @ParameterizedTest
  @CsvSource({
    "--service-principal=fleet, such as User:fleet",
    "--bridge-principal=fleet, such as User:fleet",
    "--replication-factor=0, --replication-factor takes a number from 1",
    "--replication-factor=40000, the replication factor runs from 1",
    "--retention-hours=0, --retention-hours takes a number from 1"
  })
  void badFlagsAreNamed(String flag, String sentence) {
    Cli.Result result = Cli.run("topics", flag);
    assertThat(result.err()).contains(sentence).hasLineCount(1);
    assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
  }
}
