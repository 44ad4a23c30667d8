package dev.wayfield.tools.mirror;

import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.engine.fleet.StoredMembers;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.state.ValueAssembler;
import dev.wayfield.state.VersionedBytes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Follows the members of a cluster's fleets, as their coordinators store them. It reads the
 * planners' changelog, since that is compacted: unlike the answers, it still has a member that has
 * been silent for months. It is not thread-safe.
 */
public final class FleetMirror implements AutoCloseable {
  /** How often it asks where the changelog ends. */
  private static final long CHECK_EVERY_MS = 500;

  /** Nothing is compacted before it is read, unless the reader is at least this far behind. */
  private static final long CATCHING_UP_MS = 5000;

  /** A commit marker takes one offset. More than that were compacted, or aborted. */
  private static final int MAX_OFFSET_STEP = 2;

  /** How far one partition has been read. */
  private static final class Progress {
    long offset = -1;

    /** No record has been missed since this time. */
    long wholeSince = Long.MIN_VALUE;
  }

  private final String topic;
  private final FleetListener listener;
  private final Consumer<String, byte[]> consumer;
  private final ValueAssembler values = new ValueAssembler();
  private final Map<TopicPartition, Progress> progress = new HashMap<>();
  private Map<TopicPartition, Long> ends = Map.of();
  private long endsTime;
  private long readUntil;
  private boolean catchingUp;

  public FleetMirror(Cluster cluster, FleetListener listener) {
    this.listener = listener;
    topic = InternalNames.changelog(cluster, InternalNames.PLANNER);
    Map<String, Object> settings = cluster.consumerSettings();
    // If the topic is made anew, what was read of the old one is void.
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
  }

  /** The listener has all that was committed before this time. It is 0 at first. */
  public long readUntil() {
    return readUntil;
  }

  /** Passes on some more changes. After any exception but a timeout, make a new mirror. */
  public void poll(Duration timeout) {
    long now = System.currentTimeMillis();
    catchingUp = now - readUntil > CATCHING_UP_MS;
    if (readUntil == endsTime && now - endsTime >= CHECK_EVERY_MS) {
      if (progress.isEmpty()) {
        assign();
      }
      ends = consumer.endOffsets(progress.keySet());
      endsTime = now;
    }
    if (progress.isEmpty()) {
      Backoff.sleep(timeout.toMillis());
    } else {
      ConsumerRecords<String, byte[]> records = consumer.poll(timeout);
      for (TopicPartition partition : records.partitions()) {
        Progress read = requireNonNull(progress.get(partition));
        records.records(partition).forEach(record -> accept(record, read));
      }
    }
    if (ends.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
      readUntil = endsTime;
    }
  }

  /** There is no changelog until the service has first run. */
  private void assign() {
    consumer
        .partitionsFor(topic)
        .forEach(info -> progress.put(new TopicPartition(topic, info.partition()), new Progress()));
    if (!progress.isEmpty()) {
      consumer.assign(progress.keySet());
      consumer.seekToBeginning(progress.keySet());
    }
  }

  private void accept(ConsumerRecord<String, byte[]> record, Progress read) {
    if (catchingUp && record.offset() - read.offset > MAX_OFFSET_STEP) {
      read.wholeSince = record.timestamp();
    }
    read.offset = record.offset();
    String key = ValueAssembler.keyOf(record.key());
    if (!StoredMembers.isKey(key)) {
      return;
    }
    if (catchingUp) {
      listener.onGap(StoredMembers.mapOf(key), read.wholeSince);
    }
    if (record.value() != null) {
      VersionedBytes value = values.add(record.key(), record.value());
      if (value != null) {
        listener.onMember(value.decode(StoredMembers.CODEC), record.timestamp());
      }
    } else if (key.equals(record.key())) {
      listener.onLeft(StoredMembers.mapOf(key), StoredMembers.agentOf(key), record.timestamp());
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
  }
}
