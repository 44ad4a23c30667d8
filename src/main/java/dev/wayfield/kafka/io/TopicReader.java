package dev.wayfield.kafka.io;

import dev.wayfield.events.EventRecord;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.BootstrapServers;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.registry.RegistryRetry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the committed events of whole topics, in no consumer group. It skips a record that cannot
 * be read, and waits while the registry is down. Only {@link #wakeUp} may be called from another
 * thread.
 */
public final class TopicReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);

  private static final int TOPIC_LOOKUPS = 20;
  private static final int PAUSE_MS = 200;

  public enum Start {
    BEGINNING,
    END
  }

  /** An event, and the record that carried it. */
  public record Received(EventRecord event, ConsumerRecord<String, byte[]> record) {}

  private final Map<String, Deserializer<? extends EventRecord>> deserializers = new HashMap<>();
  private final Consumer<String, byte[]> consumer;
  private final BootstrapServers servers;
  private final RegistryRetry registryRetry = new RegistryRetry();
  private Map<TopicPartition, Long> endsAtStart;

  /**
   * Fixes where to start before it returns, so nothing that is written afterwards is missed.
   *
   * @param types the type of event on each topic to read
   * @throws KafkaUnavailableException if Kafka or a topic is not there
   */
  public TopicReader(
      Map<String, Object> consumerSettings,
      SerdeFactory serdes,
      Map<String, Class<? extends EventRecord>> types,
      Start start) {
    servers = new BootstrapServers(consumerSettings);
    servers.checkListening();
    types.forEach((topic, type) -> deserializers.put(topic, serdes.forType(type).deserializer()));
    consumer =
        new KafkaConsumer<>(
            consumerSettings, new StringDeserializer(), new ByteArrayDeserializer());
    try {
      List<TopicPartition> partitions = partitionsOf(types.keySet(), consumer, servers);
      consumer.assign(partitions);
      endsAtStart = consumer.endOffsets(partitions);
      (start == Start.END ? endsAtStart : consumer.beginningOffsets(partitions))
          .forEach(consumer::seek);
    } catch (RuntimeException e) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      throw e instanceof TimeoutException
          ? KafkaUnavailableException.timedOut(servers.toString(), e)
          : e;
    }
  }

  private static List<TopicPartition> partitionsOf(
      Collection<String> topics, Consumer<?, ?> consumer, BootstrapServers servers) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (String topic : topics.stream().sorted().toList()) {
      List<PartitionInfo> found = consumer.partitionsFor(topic);
      // A topic that was just made takes a moment to reach every broker.
      for (int lookup = 1; found.isEmpty() && lookup < TOPIC_LOOKUPS; lookup++) {
        Backoff.sleep(PAUSE_MS);
        found = consumer.partitionsFor(topic);
      }
      if (found.isEmpty()) {
        throw KafkaUnavailableException.noTopic(servers.toString(), topic);
      }
      found.forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
    }
    return partitions;
  }

  public List<Received> poll(Duration timeout) {
    return poll(timeout, record -> true);
  }

  /** The next events, in order within each partition. Only {@code wanted} records are decoded. */
  public List<Received> poll(Duration timeout, Predicate<ConsumerRecord<String, byte[]>> wanted) {
    ConsumerRecords<String, byte[]> records = consumer.poll(timeout);
    List<Received> events = new ArrayList<>(records.count());
    for (TopicPartition partition : records.partitions()) {
      for (ConsumerRecord<String, byte[]> record : records.records(partition)) {
        if (wanted.test(record) && !decodeInto(events, record)) {
          consumer.seek(partition, record.offset());
          break;
        }
      }
    }
    return events;
  }

  /** False if the record must be tried again. */
  private boolean decodeInto(List<Received> events, ConsumerRecord<String, byte[]> record) {
    var deserializer = Objects.requireNonNull(deserializers.get(record.topic()));
    try {
      EventRecord event =
          deserializer.deserialize(record.topic(), record.headers(), record.value());
      registryRetry.onSuccess();
      if (event != null) {
        events.add(new Received(event, record));
      }
    } catch (InterruptException notTheRecordsFault) {
      throw notTheRecordsFault;
    } catch (RuntimeException e) {
      if (registryRetry.backOff(e, record.timestamp())) {
        return false;
      }
      LOG.warn(
          "Skipped offset {} of {}-{}: {}",
          record.offset(),
          record.topic(),
          record.partition(),
          e.getMessage());
    }
    return true;
  }

  /**
   * Skips all but the last {@code keep} offsets of each partition, and has {@link #atEnd} refer to
   * the present ends.
   *
   * @throws KafkaUnavailableException if Kafka does not answer
   */
  public void skipBacklog(long keep) {
    try {
      endsAtStart = consumer.endOffsets(endsAtStart.keySet());
      endsAtStart.forEach(
          (partition, end) -> {
            if (end - consumer.position(partition) > keep) {
              consumer.seek(partition, end - keep);
            }
          });
    } catch (TimeoutException e) {
      throw KafkaUnavailableException.timedOut(servers.toString(), e);
    }
  }

  /** Goes on from these offsets. Partitions that it does not read are ignored. */
  public void seek(Map<TopicPartition, Long> offsets) {
    offsets.forEach(
        (partition, offset) -> {
          if (endsAtStart.containsKey(partition)) {
            consumer.seek(partition, offset);
          }
        });
  }

  /** The offsets from which the next poll reads. */
  public Map<TopicPartition, Long> positions() {
    return endsAtStart.keySet().stream()
        .collect(Collectors.toMap(partition -> partition, consumer::position));
  }

  /** Whether all that was there when this reader was made has been polled. */
  public boolean atEnd() {
    // Commit markers take offsets too, so compare positions and not the last record's offset.
    return endsAtStart.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
  }

  /** Makes the present or next poll throw Kafka's {@code WakeupException}. */
  public void wakeUp() {
    consumer.wakeup();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
  }
}
