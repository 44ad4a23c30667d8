package dev.wayfield.streams.runtime;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.streams.HookedSerdes;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tasks of one stream thread all make progress, however much input one of them has. */
class FairnessIT {
  private static final ServiceOptions THREE = ServiceOptions.DEFAULTS.withPartitions(3);
  private static final String EDIT =
      "'map':'m','edits':[{'op':'COST','factor':2,'name':'jam','area':{'places':[{'x':1,'y':0}]}}]";
  private static final String ASK =
      "'agent':'a%d','id':'q%<d','map':'m','from':{'x':0,'y':0},'to':{'x':%d,'y':0},'answer':'NEXT_STEP'";

  /** What Streams takes from one poll. */
  private static final int POLL_RECORDS = 1_000;

  private final Cluster cluster =
      SharedCluster.withFreshPrefix().withSettings(Map.of("num.stream.threads", 1));

  /** The types of the events that the stream thread wrote, in order. */
  private final List<Class<?>> written = new CopyOnWriteArrayList<>();

  @TempDir Path state;

  @Test
  void requestsAreAnsweredWhileTheKeeperWorksThroughSlowEdits() {
    try (var site = new TestDeployment(slowAt(MapStatus.class), THREE)) {
      site.send(change("'map':'m'," + RING));
      IntStream.range(0, 20_000).forEach(i -> site.sendWithoutWaiting(change(EDIT)));
      site.send(change(EDIT));
      site.start(state);
      site.waitUntil(() -> written.contains(MapStatus.class));
      IntStream.range(0, 4).forEach(x -> site.send(request(ASK, x, x)));
      site.waitUntil(
          () -> count(NextStep.class) == 4 || count(MapStatus.class) >= POLL_RECORDS - 1);

      assertThat(count(NextStep.class)).as("answers within one poll's edits").isEqualTo(4);
    }
  }

  @Test
  void aChangeIsAcceptedWhileAPlannerWorksThroughSlowRequests() {
    int requests = POLL_RECORDS - 100;
    try (var site = new TestDeployment(slowAt(NextStep.class), THREE)) {
      site.start(state);
      site.apply(change("'map':'m'," + RING));
      IntStream.range(0, requests).forEach(i -> site.sendWithoutWaiting(request(ASK, i, 3)));
      site.waitUntil(() -> count(NextStep.class) >= 40);
      site.send(change(EDIT));
      site.waitUntil(() -> count(MapStatus.class) == 2);

      assertThat(count(NextStep.class)).isLessThan(requests / 2);
    }
  }

  @Test
  void partitionsWithABacklogArePolledInTurnAndLoseNothing() {
    int backlog = 20 * POLL_RECORDS;
    WayfieldService.setUp(cluster, THREE);
    String topic = cluster.topics().agentPositions();
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(cluster.producerSettings(), bytes, bytes)) {
      for (int i = 0; i < 3 * backlog; i++) {
        var unused = producer.send(new ProducerRecord<>(topic, i % 3, null, new byte[1]));
      }
    }
    Map<String, Object> settings = cluster.consumerSettings();
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, POLL_RECORDS);
    List<TopicPartition> partitions =
        IntStream.range(0, 3).mapToObj(index -> new TopicPartition(topic, index)).toList();
    long[] next = new long[3];
    List<Long> leads = new ArrayList<>();

    try (var consumer = new FairConsumer(settings, Duration.ZERO)) {
      consumer.assign(partitions);
      consumer.beginningOffsets(partitions).forEach(consumer::seek);
      while (next[0] + next[1] + next[2] < 3L * backlog) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          assertThat(record.offset()).isEqualTo(next[record.partition()]++);
        }
        var read = Arrays.stream(next).summaryStatistics();
        leads.add(read.getMax() - read.getMin());
        assertThat(consumer.paused()).isEmpty();
      }
    }

    assertThat(leads).allMatch(lead -> lead <= 2 * POLL_RECORDS);
  }

  /** A cluster on which each event of this type takes 20 ms to write. */
  private Cluster slowAt(Class<? extends EventRecord> slow) {
    return HookedSerdes.beforeWriting(
        cluster,
        event -> {
          if (event instanceof MapStatus || event instanceof NextStep) {
            written.add(event.getClass());
          }
          if (slow.isInstance(event)) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
          }
        });
  }

  private long count(Class<?> type) {
    return written.stream().filter(type::equals).count();
  }
}
