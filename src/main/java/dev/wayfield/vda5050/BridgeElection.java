package dev.wayfield.vda5050;

import dev.wayfield.client.Cluster;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Chooses which of a deployment's bridges drives: the one that a consumer group gives the store's
 * one partition. A frozen bridge can still believe that it has that, so this only spares bridges a
 * fight. What keeps them apart is in {@link BridgeSession}.
 */
final class BridgeElection implements AutoCloseable {
  /** The least that brokers allow by default. */
  private static final int SESSION_TIMEOUT_MS = 6_000;

  private final Consumer<byte[], byte[]> consumer;
  private volatile boolean joined;

  BridgeElection(Cluster cluster) {
    Map<String, Object> settings = cluster.consumerSettings();
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, BridgeTopics.name(cluster));
    settings.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    settings.put(
        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
        CooperativeStickyAssignor.class.getName());
    settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_TIMEOUT_MS);
    settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.subscribe(
        List.of(BridgeTopics.name(cluster)),
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
            joined = true;
          }

          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
        });
  }

  /** Takes part in the group for this long. It must be called often. */
  boolean isWon(Duration timeout) {
    consumer.poll(timeout);
    return !consumer.assignment().isEmpty();
  }

  /** Whether there has been an election with this bridge in it. */
  boolean isDecided() {
    return joined;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ofSeconds(5)));
  }
}
