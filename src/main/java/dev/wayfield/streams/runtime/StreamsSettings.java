package dev.wayfield.streams.runtime;

import static org.apache.kafka.streams.StreamsConfig.AT_LEAST_ONCE;
import static org.apache.kafka.streams.StreamsConfig.EXACTLY_ONCE_V2;
import static org.apache.kafka.streams.StreamsConfig.NUM_STREAM_THREADS_CONFIG;
import static org.apache.kafka.streams.StreamsConfig.PROCESSING_GUARANTEE_CONFIG;

import dev.wayfield.client.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;

/** The Kafka Streams settings that suit the topology. Those that the user gives win. */
public final class StreamsSettings {
  private StreamsSettings() {}

  public static boolean isTransactional(Cluster cluster) {
    return !AT_LEAST_ONCE.equals(
        String.valueOf(cluster.settings().get(PROCESSING_GUARANTEE_CONFIG)).strip());
  }

  public static Path stateDirectory(Cluster cluster) {
    Object given = cluster.settings().get(StreamsConfig.STATE_DIR_CONFIG);
    return given != null
        ? Path.of(given.toString())
        : Path.of(
            System.getProperty("java.io.tmpdir"), "wayfield-of-" + System.getProperty("user.name"));
  }

  public static Map<String, Object> of(Cluster cluster, int partitions) {
    boolean transactional = isTransactional(cluster);
    UnsafeSettings.check(cluster.settings(), transactional);
    int threads = threads(cluster, partitions);
    Map<String, Object> settings = new HashMap<>();
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, cluster.serviceGroup());
    settings.put(StreamsConfig.STATE_DIR_CONFIG, stateDirectory(cluster).toString());
    settings.put(PROCESSING_GUARANTEE_CONFIG, EXACTLY_ONCE_V2);
    settings.put(NUM_STREAM_THREADS_CONFIG, threads);

    // An answer waits for two commits, and a thread cannot commit while it polls.
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, transactional ? 10 : 100);
    settings.put(StreamsConfig.POLL_MS_CONFIG, 10);
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 1);
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 64 << 10);
    // A partition that was left out of a fetch cannot be fetched until that one returns.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);

    settings.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    settings.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
    // Moving the tasks of a slow thread would only give another thread the same slow entry.
    settings.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, TransactionTimeouts.MAX_MS);
    settings.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
    settings.put(StreamsConfig.TASK_ASSIGNOR_CLASS_CONFIG, EvenAssignor.class.getName());
    if (transactional) {
      settings.put(
          ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
          1000 * transactionSeconds(partitions, threads));
    } else {
      settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    }
    settings.putAll(cluster.settings());
    // Each thread gets its own id. Without transactions, one given here would fail the first write.
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    settings.remove(StreamsConfig.producerPrefix(ProducerConfig.TRANSACTIONAL_ID_CONFIG));
    return settings;
  }

  /** Returns the {@code group.instance.id}, which becomes {@code name} unless the user gave one. */
  static String nameInstance(Map<String, Object> settings, String name) {
    String key = ConsumerConfig.GROUP_INSTANCE_ID_CONFIG;
    settings.putIfAbsent(key, name);
    return Stream.of(StreamsConfig.mainConsumerPrefix(key), StreamsConfig.consumerPrefix(key), key)
        .filter(settings::containsKey)
        .map(given -> String.valueOf(settings.get(given)))
        .findFirst()
        .orElseThrow();
  }

  /** Leaves commits to {@link CommitPolicy}, and returns the configured interval for it. */
  static Duration deferCommits(Map<String, Object> settings) {
    String key = StreamsConfig.COMMIT_INTERVAL_MS_CONFIG;
    long intervalMs = (long) ConfigDef.parseType(key, settings.get(key), ConfigDef.Type.LONG);
    ConfigDef.Range.atLeast(0).ensureValid(key, intervalMs);
    settings.put(key, Math.max(intervalMs, CommitPolicy.LONGEST.toMillis()));
    return Duration.ofMillis(intervalMs);
  }

  private static int threads(Cluster cluster, int partitions) {
    int halfTheCores = Runtime.getRuntime().availableProcessors() / 2;
    Object threads =
        cluster
            .settings()
            .getOrDefault(
                NUM_STREAM_THREADS_CONFIG, Math.min(partitions, Math.max(1, halfTheCores)));
    int count = (int) ConfigDef.parseType(NUM_STREAM_THREADS_CONFIG, threads, ConfigDef.Type.INT);
    ConfigDef.Range.atLeast(1).ensureValid(NUM_STREAM_THREADS_CONFIG, count);
    return count;
  }

  /** All tasks of a thread share a transaction, and a busy planner takes up to 5 s of it. */
  private static int transactionSeconds(int partitions, int threads) {
    int plannersPerThread = (partitions + threads - 1) / threads;
    return Math.min(TransactionTimeouts.MAX_MS / 1000, Math.max(30, 10 + 5 * plannersPerThread));
  }
}
