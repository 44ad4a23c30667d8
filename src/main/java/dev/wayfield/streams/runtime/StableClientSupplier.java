package dev.wayfield.streams.runtime;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_INSTANCE_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTIONAL_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.metrics.InstanceCounters;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;

/**
 * Supplies Streams with clients whose transactional ids survive a restart, and whose transaction
 * timeouts grow when needed. Streams keeps its own ids stable only for a topology with a store on
 * disk.
 */
public final class StableClientSupplier implements KafkaClientSupplier {
  private final String group;
  private final String instance;
  private final InstanceCounters counters;
  private final Duration commitInterval;
  private final TransactionTimeouts timeouts =
      new TransactionTimeouts(() -> System.nanoTime() / 1_000_000);
  private final Map<String, Consumer<?, ?>> consumers = new ConcurrentHashMap<>();

  /** {@code instance} is the {@code group.instance.id}, to which Streams adds a thread's number. */
  StableClientSupplier(
      String group, String instance, InstanceCounters counters, Duration commitInterval) {
    this.commitInterval = commitInterval;
    this.group = group;
    this.instance = instance;
    this.counters = counters;
  }

  /**
   * Kafka Streams on these clients, not started. Its {@code commit.interval.ms} becomes the least
   * time between commits: see {@link CommitPolicy}.
   */
  public static KafkaStreams streams(
      Topology topology, Cluster cluster, int partitions, String name, InstanceCounters counters) {
    Map<String, Object> settings = StreamsSettings.of(cluster, partitions);
    String instance = StreamsSettings.nameInstance(settings, name);
    Duration commitInterval = StreamsSettings.deferCommits(settings);
    FairConsumer.configureStreams(settings);
    return new KafkaStreams(
        topology,
        new StreamsConfig(settings),
        new StableClientSupplier(cluster.serviceGroup(), instance, counters, commitInterval));
  }

  /**
   * A group member's transactional id. A group's name has no '@', so no other group's ids share the
   * prefix.
   */
  public static String idOf(String group, String member) {
    return group + "@" + member;
  }

  @Override
  public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
    Object streamsId = config.get(TRANSACTIONAL_ID_CONFIG);
    if (streamsId == null) {
      return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }
    String member = instance + threadOf(streamsId.toString());
    String id = idOf(group, member);
    int configuredMs =
        Integer.parseInt(String.valueOf(config.get(TRANSACTION_TIMEOUT_CONFIG)).strip());
    Map<String, Object> named = new HashMap<>(config);
    named.put(TRANSACTIONAL_ID_CONFIG, id);
    named.put(TRANSACTION_TIMEOUT_CONFIG, timeouts.forNewProducer(id, configuredMs));
    return new GuardedProducer(
        named, timeouts, counters, () -> requireNonNull(consumers.get(member)));
  }

  /** Streams' ids are {@code <application>-<process>-<thread>}. */
  private static String threadOf(String transactionalId) {
    return transactionalId.substring(transactionalId.lastIndexOf('-'));
  }

  @Override
  public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
    Consumer<byte[], byte[]> consumer = new FairConsumer(config, commitInterval);
    consumers.put(String.valueOf(config.get(GROUP_INSTANCE_ID_CONFIG)), consumer);
    return consumer;
  }

  @Override
  public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
    return newConsumer(config);
  }

  @Override
  public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
    return newConsumer(config);
  }

  @Override
  public Admin getAdmin(Map<String, Object> config) {
    return Admin.create(config);
  }

  private static Consumer<byte[], byte[]> newConsumer(Map<String, Object> config) {
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
