package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.kafka.admin.TopicState;
import dev.wayfield.streams.runtime.StableClientSupplier;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two deployments on one cluster, where one's prefix begins with the other's whole group. */
@Timeout(300)
class NeighboursIT {
  private static final ServiceOptions SMALL = ServiceOptions.DEFAULTS.withPartitions(1);

  private final Cluster near = SharedCluster.withFreshPrefix();
  private final Cluster far = near.withPrefix(near.serviceGroup() + "-");

  @TempDir Path state;

  @Test
  void eachAnswersFromItsOwnMapsAndAbortsOnlyItsOwnTransactions() throws Exception {
    try (var first = new TestDeployment(near, SMALL);
        var second = new TestDeployment(far, SMALL);
        Producer<byte[], byte[]> firstsLost =
            first.openTransaction(lostId(near), near.topics().deadLetters());
        Producer<byte[], byte[]> secondsLost =
            second.openTransaction(lostId(far), far.topics().deadLetters());
        Admin admin = Admin.create(near.adminSettings())) {
      first.start(state);
      first.waitUntil(() -> stateOf(near, admin) != TransactionState.ONGOING);
      assertThatThrownBy(firstsLost::commitTransaction).isInstanceOf(KafkaException.class);
      secondsLost.commitTransaction();

      second.start(state);
      first.apply(change("'map':'m'," + RING));
      second.apply(change("'map':'m','define':{'grid':{'rows':['..@.','.@@.','....']}}"));
      RouteRequest same =
          request(
              "'agent':'a','map':'m','id':'q','from':{'x':0,'y':0},'to':{'x':3,'y':0},'minMapVersion':1");
      first.send(same);
      second.send(same);
      assertThat(first.path("q", 1).getCost()).isEqualTo(3);
      assertThat(second.path("q", 1).getCost()).isEqualTo(7);
      assertThat(first.seen(MapStatus.class, any -> true)).hasSize(1);

      Set<String> planned = new HashSet<>();
      for (Cluster cluster : List.of(near, far)) {
        TopicSetup.spec(cluster, SMALL).topics().forEach(topic -> planned.add(topic.name()));
      }
      assertThat(admin.listTopics().names().get())
          .filteredOn(name -> name.startsWith(near.topics().prefix()))
          .containsExactlyInAnyOrderElementsOf(planned);

      Cluster intruder = far.withSettings(Map.of("application.id", near.serviceGroup()));
      assertThatThrownBy(() -> WayfieldService.setUp(intruder, SMALL))
          .isInstanceOf(ConfigException.class)
          .hasMessageContaining("give each prefix its own");
    }
  }

  @Test
  void eachKeepsItsRecordsForItsOwnTime() throws Exception {
    WayfieldService.setUp(near, SMALL.withJournalRetention(Duration.ofHours(2)));
    WayfieldService.setUp(far, SMALL.withRetention(Duration.ofHours(3)));
    assertThat(retentionOf(near.topics().prefixed("journal"))).hasHours(2);
    assertThat(retentionOf(near.topics().prefixed("checkpoints"))).hasHours(2);
    assertThat(retentionOf(far.topics().prefixed("journal"))).hasDays(7);
    assertThat(retentionOf(far.topics().nextSteps())).hasHours(3);
    assertThat(retentionOf(far.topics().mapChanges())).hasMillis(-1);
  }

  private Duration retentionOf(String topic) {
    try (Admin admin = Admin.create(near.adminSettings())) {
      TopicState found = new TopicAdmin(admin).lookUp(List.of(topic)).present().get(topic);
      return Duration.ofMillis(found.number("retention.ms").orElseThrow());
    }
  }

  private static TransactionState stateOf(Cluster cluster, Admin admin) throws Exception {
    String id = lostId(cluster);
    return admin.describeTransactions(List.of(id)).description(id).get().state();
  }

  private static String lostId(Cluster cluster) {
    return StableClientSupplier.idOf(cluster.serviceGroup(), "lost-1");
  }
}
