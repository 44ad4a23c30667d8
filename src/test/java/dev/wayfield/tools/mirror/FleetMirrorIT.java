package dev.wayfield.tools.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.engine.fleet.StoredMembers;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.StoredMemberSamples;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class FleetMirrorIT {
  private final Cluster cluster = SharedCluster.withFreshPrefix();
  private final String topic = InternalNames.changelog(cluster, InternalNames.PLANNER);
  private final long start = System.currentTimeMillis() - 60_000;

  @Test
  void followsAChangelogThatComesLateAndCountsOnlyTheHistoryAfterAGap() throws Exception {
    Map<String, Object> settings = cluster.producerSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
    var early = new FleetTracker();
    try (var mirror = new FleetMirror(cluster, early);
        Admin admin = Admin.create(cluster.adminSettings());
        var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
      catchUp(mirror, early);
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
      producer.initTransactions();
      commit(producer, 0, "a/b", true);
      commit(producer, 1000, "left", true);
      commit(producer, 2000, "left", false);
      catchUp(mirror, early);
      assertThat(early.snapshot("m", start).members()).containsOnlyKeys("a/b");
      assertThat(readAfresh().lostTime("m", start + 9000).from()).isEqualTo(start);

      // An aborted record leaves a gap in the offsets, just as a compacted one does.
      producer.beginTransaction();
      producer.send(recordOf(3000, "aborted", true)).get();
      producer.abortTransaction();
      commit(producer, 4000, "c", true);
    }
    FleetTracker late = readAfresh();
    assertThat(late.snapshot("m", start).members()).containsOnlyKeys("a/b", "c");
    assertThat(late.lostTime("m", start + 9000).from()).isEqualTo(start + 4000);
  }

  private void commit(Producer<String, byte[]> producer, long time, String agent, boolean present)
      throws Exception {
    producer.beginTransaction();
    producer.send(recordOf(time, agent, present)).get();
    producer.commitTransaction();
  }

  private ProducerRecord<String, byte[]> recordOf(long time, String agent, boolean present) {
    StoredMember member = StoredMemberSamples.held(agent, start + time, Places.at(0.0, 0.0), "x");
    byte[] value =
        ArrayUtils.insert(
            0, StoredMembers.CODEC.encode(member), (byte) StoredFormat.CURRENT, (byte) 0);
    return new ProducerRecord<>(
        topic, 0, start + time, "member/1/m/" + agent, present ? value : null);
  }

  private FleetTracker readAfresh() {
    var tracker = new FleetTracker();
    try (var mirror = new FleetMirror(cluster, tracker)) {
      catchUp(mirror, tracker);
    }
    return tracker;
  }

  private static void catchUp(FleetMirror mirror, FleetTracker tracker) {
    for (long now = System.currentTimeMillis(); mirror.readUntil() <= now; ) {
      mirror.poll(Duration.ofMillis(50));
    }
    tracker.setKnownUntil(mirror.readUntil());
  }
}
