package dev.wayfield.streams.runtime;

import static org.apache.kafka.clients.consumer.ConsumerConfig.DEFAULT_MAX_POLL_RECORDS;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
import static org.apache.kafka.streams.StreamsConfig.consumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.mainConsumerPrefix;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.StreamsConfig;

/**
 * A stream thread's main consumer. It keeps one task from starving the others, and lets {@link
 * CommitPolicy} ask for a commit before each poll.
 *
 * <p>Streams takes turns among the tasks that have buffered records, but polls only when all
 * buffers are empty. Kafka's consumer returns all that it fetched for one partition before it turns
 * to the next. Together they let one backlog hold up every other task. So this class polls busy
 * partitions in turn, and {@link #configureStreams} makes Streams poll while it has slow records.
 */
final class FairConsumer extends KafkaConsumer<byte[], byte[]> {
  /** After this much processing, Streams polls even if it still has buffered records. */
  private static final Duration TIME_SLICE = Duration.ofMillis(200);

  private static final String REAL_MAX_POLL_INTERVAL = "wayfield." + MAX_POLL_INTERVAL_MS_CONFIG;

  private final Duration commitInterval;
  private final int maxPollRecords;

  /** The partitions that filled a poll in this round. They wait until the others are served. */
  private final Set<TopicPartition> served = new HashSet<>();

  /** Those of them that the running poll has paused, and must resume. */
  private final Set<TopicPartition> pausedForPoll = new HashSet<>();

  private long polledAtNanos = System.nanoTime();

  FairConsumer(Map<String, Object> config, Duration commitInterval) {
    super(withRealPollInterval(config), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.commitInterval = commitInterval;
    Object max = config.getOrDefault(MAX_POLL_RECORDS_CONFIG, DEFAULT_MAX_POLL_RECORDS);
    maxPollRecords = Integer.parseInt(max.toString().strip());
  }

  /**
   * Makes Streams poll once in each time slice. It breaks off processing after half of {@code
   * max.poll.interval.ms}, so it is given a short one, and the consumer keeps the real one.
   */
  static void configureStreams(Map<String, Object> settings) {
    String key = MAX_POLL_INTERVAL_MS_CONFIG;
    String given =
        Stream.of(mainConsumerPrefix(key), consumerPrefix(key), key)
            .filter(settings::containsKey)
            .findFirst()
            .orElseThrow();
    settings.put(mainConsumerPrefix(REAL_MAX_POLL_INTERVAL), settings.get(given));
    settings.put(mainConsumerPrefix(key), (int) (2 * TIME_SLICE.toMillis()));
    // Streams pauses a partition that has buffered records, so extra polls take no extra memory.
    settings.putIfAbsent(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 0);
  }

  static Map<String, Object> withRealPollInterval(Map<String, Object> config) {
    Map<String, Object> real = new HashMap<>(config);
    Object interval = real.remove(REAL_MAX_POLL_INTERVAL);
    if (interval != null) {
      real.put(MAX_POLL_INTERVAL_MS_CONFIG, interval);
    }
    return real;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    long now = System.nanoTime();
    boolean behind = !served.isEmpty() || now - polledAtNanos >= TIME_SLICE.toNanos();
    Duration wait = CommitPolicy.ofThisThread().beforePoll(timeout, commitInterval, behind, now);
    ConsumerRecords<byte[], byte[]> records = pollUnserved(behind ? Duration.ZERO : wait);
    if (records.count() >= maxPollRecords) {
      served.addAll(records.partitions());
    } else {
      served.clear();
    }
    polledAtNanos = System.nanoTime();
    return records;
  }

  /** A paused partition keeps what was fetched for it, so nothing is fetched twice. */
  private ConsumerRecords<byte[], byte[]> pollUnserved(Duration timeout) {
    if (served.isEmpty()) {
      return super.poll(timeout);
    }
    pausedForPoll.addAll(served);
    pausedForPoll.retainAll(assignment());
    pausedForPoll.removeAll(paused());
    super.pause(pausedForPoll);
    try {
      return super.poll(timeout);
    } finally {
      pausedForPoll.retainAll(assignment());
      resume(pausedForPoll);
      pausedForPoll.clear();
    }
  }

  /** In a rebalance, Streams pauses partitions from within a poll. Those must stay paused. */
  @Override
  public void pause(Collection<TopicPartition> partitions) {
    pausedForPoll.removeAll(partitions);
    super.pause(partitions);
  }
}
