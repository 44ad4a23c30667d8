package dev.wayfield.streams.runtime;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceInternals;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.streams.metrics.InstanceCounters;
import dev.wayfield.streams.topology.PlannerProcessor;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How work passes from an instance that is gone to one that is there. */
class TakeoverIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);
  private static final String TRIP =
      "'agent':'a','id':'trip','map':'m','from':{'x':0,'y':0},'to':{'x':3,'y':0},'follow':true";

  private final Cluster cluster = SharedCluster.withFreshPrefix();

  @TempDir Path state;

  @Test
  void aStandbyFollowsThePlannerAndGoesOnWithItsTrip() {
    try (var site =
        new TestDeployment(cluster.withSettings(Map.of("num.standby.replicas", 1)), ONE)) {
      List<WayfieldService> both = List.of(site.start(state), site.start(state));
      site.apply(change("'map':'m'," + RING));
      site.send(request(TRIP));
      site.step("trip", 1);
      site.waitUntil(() -> both.stream().allMatch(TakeoverIT::hasPlannerState));

      both.stream().filter(TakeoverIT::runsPlanner).findFirst().orElseThrow().close();
      site.send(position("a", "m", 1, 0, null));
      assertThat(site.step("trip", 2).getNext()).isEqualTo(at(2, 0));
    }
  }

  private static boolean hasPlannerState(WayfieldService instance) {
    var copies =
        ServiceInternals.kafkaStreams(instance)
            .allLocalStorePartitionLags()
            .get(PlannerProcessor.NAME);
    return instance.isReady()
        && copies != null
        && (runsPlanner(instance) || copies.get(0).currentOffsetPosition() > 0);
  }

  private static boolean runsPlanner(WayfieldService instance) {
    boolean[] found = {false};
    ServiceInternals.forEachPlanner(instance, planner -> found[0] = true);
    return found[0];
  }

  @Test
  void aLostInstancesTransactionIsAbortedButNotAnotherGroups() throws Exception {
    try (var site = new TestDeployment(cluster, ONE);
        var lost =
            producer(
                new StableClientSupplier(
                    cluster.serviceGroup(), "lost", new InstanceCounters(), Duration.ZERO));
        var stranger =
            producer(
                new StableClientSupplier(
                    cluster.serviceGroup() + "-2",
                    "lost",
                    new InstanceCounters(),
                    Duration.ZERO))) {
      leaveOpen(lost, cluster.topics().nextSteps());
      leaveOpen(stranger, cluster.topics().deadLetters());

      site.start(state);
      site.apply(change("'map':'m'," + RING));
      site.send(request(TRIP));
      assertThat(site.step("trip", 1).getCost()).isEqualTo(3);
      stranger.commitTransaction();
    }
  }

  @Test
  void aThreadThatHasLostItsPlaceCannotCommitEvenWithNoOffsets() throws Exception {
    String group = cluster.serviceGroup();
    var clients = new StableClientSupplier(group, "sleeper", new InstanceCounters(), Duration.ZERO);
    Map<String, Object> settings = new HashMap<>(cluster.consumerSettings());
    settings.putAll(Map.of("group.id", group, "group.instance.id", "sleeper-1"));
    var changes = new TopicPartition(cluster.topics().mapChanges(), 0);
    try (var site = new TestDeployment(cluster, ONE);
        var admin = Admin.create(cluster.adminSettings());
        var consumer = clients.getConsumer(settings);
        var producer = producer(clients)) {
      consumer.subscribe(List.of(changes.topic()));
      site.waitUntil(
          () -> consumer.poll(Duration.ofMillis(50)).isEmpty() && !consumer.assignment().isEmpty());
      consumer.commitSync(Map.of(changes, new OffsetAndMetadata(0)));
      ConsumerGroupMetadata member = consumer.groupMetadata();
      producer.beginTransaction();
      producer.sendOffsetsToTransaction(Map.of(), member);
      producer.commitTransaction();

      admin
          .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
          .all()
          .get();
      leaveOpen(producer, cluster.topics().deadLetters());
      assertThatThrownBy(() -> producer.sendOffsetsToTransaction(Map.of(), member))
          .isInstanceOf(CommitFailedException.class);
    }
  }

  /** Its transactions outlast this test's patience. */
  private Producer<byte[], byte[]> producer(StableClientSupplier clients) {
    Map<String, Object> settings = new HashMap<>(cluster.producerSettings());
    settings.putAll(
        Map.of(
            "transactional.id",
            "thread-1",
            "transaction.timeout.ms",
            TransactionTimeouts.MAX_MS,
            "max.block.ms",
            120_000));
    Producer<byte[], byte[]> producer = clients.getProducer(settings);
    producer.initTransactions();
    return producer;
  }

  private static void leaveOpen(Producer<byte[], byte[]> producer, String topic) throws Exception {
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(topic, new byte[0])).get();
  }
}
