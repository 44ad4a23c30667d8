package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.kafka.io.EventSender;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * All that a bridge writes to Kafka. Positions, results, the vehicles' records and how far the
 * input has been read go in one transaction, so a successor sees all of them or none. Opening the
 * store fences every earlier bridge, whose next commit fails.
 */
final class BridgeStore implements AutoCloseable {
  /** An open transaction holds back all positions of its partitions, also those of other agents. */
  private static final int TRANSACTION_TIMEOUT_MS = 10_000;

  /** The keys of offsets start with this, which no MQTT topic may hold. */
  private static final String OFFSET = "#";

  private final Cluster cluster;
  private final String topic;
  private final Serializer<AgentPosition> positions;
  private final Serializer<ActionResult> results;
  private final Producer<String, byte[]> producer;
  private final Map<TopicPartition, Long> offsets = new HashMap<>();
  private final Map<String, byte[]> vehicles = new LinkedHashMap<>();

  BridgeStore(Cluster cluster) {
    this.cluster = cluster;
    topic = BridgeTopics.name(cluster);
    positions = cluster.serde(AgentPosition.class).serializer();
    results = cluster.serde(ActionResult.class).serializer();
    Map<String, Object> settings = cluster.producerSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT_MS);
    // A transaction that begins just as the last one ends must try again after this long.
    settings.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    try {
      producer.initTransactions();
      load();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void load() {
    var partition = new TopicPartition(topic, 0);
    try (Consumer<String, byte[]> consumer =
        new KafkaConsumer<>(
            cluster.consumerSettings(), new StringDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(List.of(partition));
      consumer.seekToBeginning(List.of(partition));
      long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
      while (consumer.position(partition) < end) {
        consumer
            .poll(Duration.ofMillis(100))
            .forEach(record -> take(String.valueOf(record.key()), record.value()));
      }
    }
  }

  private void take(String key, byte @Nullable [] value) {
    if (value == null) {
      vehicles.remove(key);
    } else if (key.startsWith(OFFSET)) {
      String[] parts = key.split(OFFSET, -1);
      offsets.put(
          new TopicPartition(parts[1], Integer.parseInt(parts[2])),
          Long.valueOf(new String(value, UTF_8)));
    } else {
      vehicles.put(key, value);
    }
  }

  /** The vehicles' records when the store was opened. */
  Map<String, byte[]> vehicles() {
    return vehicles;
  }

  /** Where to go on reading. Empty for the first bridge. */
  Map<TopicPartition, Long> offsets() {
    return Map.copyOf(offsets);
  }

  /** It always writes, so it throws if a later bridge has opened the store. */
  void commit(
      List<EventRecord> events, Map<String, byte[]> records, Map<TopicPartition, Long> read) {
    producer.beginTransaction();
    for (EventRecord event : events) {
      if (event instanceof AgentPosition position) {
        send(
            EventSender.record(
                cluster.topics().agentPositions(), position.getAgent(), positions, position));
      } else if (event instanceof ActionResult result) {
        send(
            EventSender.record(
                cluster.topics().actionResults(), result.getAgent(), results, result));
      }
    }
    records.forEach((key, bytes) -> send(new ProducerRecord<>(topic, 0, key, bytes)));
    read.forEach(
        (partition, offset) -> {
          if (!offset.equals(offsets.put(partition, offset)) || records.isEmpty()) {
            String key = OFFSET + partition.topic() + OFFSET + partition.partition();
            send(new ProducerRecord<>(topic, 0, key, offset.toString().getBytes(UTF_8)));
          }
        });
    producer.commitTransaction();
  }

  /** A failure fails the commit. */
  private void send(ProducerRecord<String, byte[]> record) {
    var unused = producer.send(record);
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }
}
