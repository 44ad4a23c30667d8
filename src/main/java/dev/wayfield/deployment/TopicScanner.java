package dev.wayfield.deployment;

import static dev.wayfield.kafka.KafkaFutures.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads ranges of offsets. It joins no group, commits nothing and writes nothing. */
public final class TopicScanner implements AutoCloseable {

  private static final Duration POLL = Duration.ofMillis(100);

  /** Longer than it takes a broker to abort the transaction of an instance that died. */
  private static final Duration MIN_STALL_TIMEOUT = Duration.ofSeconds(60);

  private final Cluster cluster;
  private final Admin admin;
  private final long stallTimeoutMs;
  private final Consumer<String, byte[]> consumer;

  public interface Visitor<E extends Exception> {
    /** Returns false to stop the scan. */
    boolean visit(ConsumerRecord<String, byte[]> record) throws E;
  }

  public TopicScanner(Cluster cluster) {
    this.cluster = cluster;
    Map<String, Object> settings = cluster.consumerSettings();
    // Fail if retention deletes records during a scan, and do not skip them silently.
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    admin = Admin.create(cluster.adminSettings());
    long apiTimeoutMs =
        new AdminClientConfig(cluster.adminSettings())
            .getInt(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
    stallTimeoutMs = Math.max(apiTimeoutMs, MIN_STALL_TIMEOUT.toMillis());
  }

  /** The partitions in order, or none if there is no such topic. */
  public List<TopicPartition> partitionsOf(String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(info -> info.partition())
        .sorted()
        .map(partition -> new TopicPartition(topic, partition))
        .toList();
  }

  /** Like {@link #partitionsOf}, but throws if there is no such topic. */
  public List<TopicPartition> requirePartitionsOf(String topic) {
    List<TopicPartition> partitions = partitionsOf(topic);
    if (partitions.isEmpty()) {
      throw KafkaUnavailableException.noTopic(cluster.bootstrapServers(), topic);
    }
    return partitions;
  }

  public long start(TopicPartition partition) {
    return offset(partition, OffsetSpec.earliest());
  }

  /** The end offset, which includes open transactions, so a read up to it waits for them. */
  public long end(TopicPartition partition) {
    return offset(partition, OffsetSpec.latest());
  }

  /** The first record that is stamped with this time or a later one, if any. */
  public @Nullable OffsetAndTimestamp firstFrom(TopicPartition partition, long time) {
    return consumer.offsetsForTimes(Map.of(partition, Math.max(0, time))).get(partition);
  }

  /** The offset of {@link #firstFrom}, or else {@code end}. */
  public long offsetFrom(TopicPartition partition, long time, long end) {
    OffsetAndTimestamp found = firstFrom(partition, time);
    return found == null ? end : Math.min(end, found.offset());
  }

  /** How far the service has read each partition, as of its last finished transaction. */
  public Map<TopicPartition, Long> committedByService() {
    return new ServiceProgress(admin, cluster.serviceGroup()).committed();
  }

  boolean serviceHasMembers() {
    return new ServiceProgress(admin, cluster.serviceGroup()).hasMembers();
  }

  /** Visits the committed records from one offset up to, but not including, another. */
  public <E extends Exception> void read(
      TopicPartition partition, long from, long to, Visitor<E> visitor) throws E {
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long position = from;
    long movedAtNanos = System.nanoTime();
    while (position < to) {
      for (ConsumerRecord<String, byte[]> record : poll(partition)) {
        if (record.offset() >= to || !visitor.visit(record)) {
          return;
        }
      }
      long now = consumer.position(partition);
      if (now > position) {
        position = now;
        movedAtNanos = System.nanoTime();
      } else if (System.nanoTime() - movedAtNanos > TimeUnit.MILLISECONDS.toNanos(stallTimeoutMs)) {
        throw new KafkaUnavailableException(
            "Kafka at %s gives no more of %s: a broker is down, or a transaction hangs."
                .formatted(cluster.bootstrapServers(), partition),
            null);
      }
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
  }

  private Iterable<ConsumerRecord<String, byte[]>> poll(TopicPartition partition) {
    try {
      return consumer.poll(POLL);
    } catch (OffsetOutOfRangeException e) {
      throw new KafkaException(
          "the start of " + partition + " was deleted while it was being read; try again", e);
    }
  }

  private long offset(TopicPartition partition, OffsetSpec spec) {
    return await(admin.listOffsets(Map.of(partition, spec)).partitionResult(partition)).offset();
  }
}
