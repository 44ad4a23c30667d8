package dev.wayfield.cli.topics;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.streams.HookedSerdes;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.tools.deadletters.DeadLetterReader;
import dev.wayfield.tools.deadletters.DeadLetterResender;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);

  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final Topics topics = cluster.topics();

  @TempDir Path state;

  @Test
  void recordsThatCanNowBeReadAreAnsweredOnceAndAnOldPositionStaysOld() {
    var broken = new AtomicBoolean(true);
    try (var site = new TestDeployment(failingWhile(broken), ONE)) {
      site.start(state);
      site.apply(change("'map':'m'," + RING));
      site.send(
          position("a", "m", 0, 0, null),
          request("'agent':'a','id':'q','map':'m','to':{'x':3,'y':0}"));
      awaitLetters(2);
      broken.set(false);
      site.send(position("a", "m", 2, 0, System.currentTimeMillis()));

      assertThat(run("--resend", "--topic=agent-positions").err())
          .isEqualToIgnoringNewLines("Sent 1 record again.");
      assertThat(run("--resend").err())
          .contains("Sent 1 record again.", "Left 1 alone: sent again before.");
      assertThat(site.path("q", 1).getCost()).isEqualTo(1);
      assertThat(run("--resend", "--again").err()).contains("Sent 0 records", "Left 2 alone");
      assertThat(states()).containsExactly("RESENT", "RESENT");
    }
  }

  @Test
  void listsAndChoosesAndNeverLoopsOrSendsWhatIsNotWhole() throws Exception {
    try (var site = new TestDeployment(cluster, ONE)) {
      assertThat(run().err()).contains("No dead letters");
      site.start(state);
      var odd =
          new ProducerRecord<>(
              topics.routeRequests(), "a\n\033[2J".getBytes(UTF_8), new byte[] {-1, 7});
      odd.headers().add("trace", new byte[] {1}).add("trace", null);
      site.sendRaw(odd);
      site.sendRaw(new ProducerRecord<>(topics.routeRequests(), null));
      byte[] huge = new byte[1_040_000];
      huge[0] = -1;
      site.sendRaw(new ProducerRecord<>(topics.routeRequests(), huge));
      awaitLetters(3);
      // Release 0.1.0 made dead letters of its own records too.
      var relayed =
          new DeadLetter(
              topics.prefixed("relay"), 0, 0L, null, null, List.of(), "unreadable", false);
      var serializer = cluster.serde(DeadLetter.class).serializer();
      site.sendRaw(
          new ProducerRecord<>(
              topics.deadLetters(), serializer.serialize(topics.deadLetters(), relayed)));
      awaitLetters(4);

      assertThat(run().out()).hasLineCount(5).contains("a??[2J", "the record has no value");
      assertThat(states()).containsExactly("NEW", "NEW", "TRUNCATED", "NOT_INPUT");
      assertThat(states("--offset=1-")).containsExactly("NEW", "TRUNCATED");
      assertThat(states("--offset=0-1", "--topic=" + topics.routeRequests())).hasSize(2);
      assertThat(states("--offset=2", "--partition=0", "--since=1h")).containsExactly("TRUNCATED");
      assertThat(states("--reason=HAS NO VALUE")).hasSize(1);
      assertThat(states("--partition=1")).isEmpty();
      assertThat(states("--since=2999-01-01T00:00Z")).isEmpty();

      Cli.Result sent = run("--resend", "--json");
      assertThat(sent.json()).hasSize(2);
      assertThat(sent.err()).contains("Sent 2 records", "1 alone: truncated", "1 alone: not from");
      List<JsonNode> letters = awaitLetters(6);
      for (String field : List.of("topic", "partition", "key", "value", "headers")) {
        assertThat(letters.get(4).get(field)).isEqualTo(letters.get(0).get(field));
        assertThat(letters.get(5).get(field)).isEqualTo(letters.get(1).get(field));
      }
      assertThat(letters.get(4).get("headers")).hasSize(2);
      assertThat(run("--resend").err()).contains("Sent 0 records", "2 alone: failed after");
      assertThat(run("--resend", "--again").err()).contains("Sent 2 records");
      awaitLetters(8);
      assertThat(states().subList(4, 8))
          .containsExactly("RESENT", "RESENT", "FAILED_AGAIN", "FAILED_AGAIN");
    }
  }

  @Test
  void ofTwoRunsAtOnceOnlyOneSends() throws Exception {
    try (var site = new TestDeployment(cluster, ONE);
        var earlier = new DeadLetterResender(cluster, entry -> {})) {
      var serializer = cluster.serde(DeadLetter.class).serializer();
      for (int copy = 0; copy < 2 * 100; copy++) {
        var letter =
            new DeadLetter(
                topics.routeRequests(), 0, 1000L + copy / 2, null, null, List.of(), "why", false);
        site.sendRaw(
            new ProducerRecord<>(
                topics.deadLetters(), serializer.serialize(topics.deadLetters(), letter)));
      }
      DeadLetterReader.read(
          cluster,
          entry -> {
            if (entry.contents().getOffset() == 1000) {
              earlier.add(entry);
            }
          });
      assertThat(run("--resend").err()).contains("Sent 100 records");
      assertThatThrownBy(earlier::flush).isInstanceOf(KafkaException.class);
      assertThat(states()).hasSize(100).containsOnly("RESENT");
    }
  }

  @Test
  void badFlagsAreOneSentence() {
    Map.of(
            "--offset=9-3", "is no range",
            "--offset=x", "is no range",
            "--topic=requests", "is none of",
            "--again", "goes with --resend")
        .forEach(
            (flag, reason) -> {
              Cli.Result result = run(flag);
              assertThat(result.status()).isEqualTo(2);
              assertThat(result.err()).hasLineCount(1).contains(reason);
            });
  }

  private Cluster failingWhile(AtomicBoolean broken) {
    return HookedSerdes.afterReading(
        cluster,
        event -> {
          if (broken.get() && (event instanceof AgentPosition || event instanceof RouteRequest)) {
            throw new SerializationException("its schema is unknown");
          }
          return event;
        });
  }

  private List<JsonNode> awaitLetters(int count) {
    return await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> run("--json").json(), all -> all.size() == count);
  }

  private List<String> states(String... flags) {
    List<String> args = new ArrayList<>(List.of(flags));
    args.add("--json");
    Cli.Result result = run(args.toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return result.json().stream().map(letter -> letter.get("state").asText()).toList();
  }

  private Cli.Result run(String... flags) {
    return Cli.runAt(cluster, (Object[]) ArrayUtils.addFirst(flags, "dead-letters"));
  }
}
