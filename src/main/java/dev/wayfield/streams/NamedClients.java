package dev.wayfield.streams;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_INSTANCE_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTIONAL_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;

import dev.wayfield.client.Cluster;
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
final class NamedClients implements KafkaClientSupplier {
  private final String group;
  private final String instance;
  private final Activity activity;
  private final Duration commitInterval;
  private final TransactionTimeouts timeouts =
      new TransactionTimeouts(() -> System.nanoTime() / 1_000_000);
  private final Map<String, Consumer<?, ?>> consumers = new ConcurrentHashMap<>();

  /** {@code instance} is the {@code group.instance.id}, to which Streams adds a thread's number. */
  NamedClients(String group, String instance, Activity activity, Duration commitInterval) {
    this.commitInterval = commitInterval;
    this.group = group;
    this.instance = instance;
    this.activity = activity;
  }

  /**
   * Kafka Streams on these clients, not started. Its {@code commit.interval.ms} becomes the least
   * time between commits: see {@link CommitPace}.
   */
  static KafkaStreams streams(
      Topology topology, Cluster cluster, int partitions, String name, Activity activity) {
    Map<String, Object> settings = StreamsSettings.of(cluster, partitions);
    String instance = StreamsSettings.nameInstance(settings, name);
    Duration commitInterval = StreamsSettings.leaveCommitsToPace(settings);
    PacedConsumer.configureStreams(settings);
    return new KafkaStreams(
        topology,
        new StreamsConfig(settings),
        new NamedClients(cluster.serviceGroup(), instance, activity, commitInterval));
  }

  /**
   * A group member's transactional id. A group's name has no '@', so no other group's ids share the
   * prefix.
   */
  static String idOf(String group, String member) {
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
        named, timeouts, activity, () -> requireNonNull(consumers.get(member)));
  }

  /** Streams' ids are {@code <application>-<process>-<thread>}. */
  private static String threadOf(String transactionalId) {
    return transactionalId.substring(transactionalId.lastIndexOf('-'));
  }

  @Override
  public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
    Consumer<byte[], byte[]> consumer = new PacedConsumer(config, commitInterval);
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
