package dev.wayfield.tools.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.tools.deadletters.DeadLetterEntry.State;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one pass over a deployment's dead letters. It joins no group and writes nothing. */
public final class DeadLetterReader {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterReader.class);

  private final Cluster cluster;
  private final TopicScanner scanner;
  private final Deserializer<DeadLetter> deserializer;

  // All three hold the addresses of records.
  private final Set<String> resent = new HashSet<>();
  private final Set<String> copies = new HashSet<>();
  private final Set<String> seen = new HashSet<>();

  private DeadLetterReader(Cluster cluster, TopicScanner scanner) {
    this.cluster = cluster;
    this.scanner = scanner;
    deserializer = cluster.serde(DeadLetter.class).deserializer();
  }

  /**
   * Passes each letter to {@code reader} once, oldest first. Letters that arrive meanwhile are left
   * out, so a reader that resends them cannot loop.
   */
  public static void read(Cluster cluster, Consumer<DeadLetterEntry> reader) {
    try (var scanner = new TopicScanner(cluster)) {
      new DeadLetterReader(cluster, scanner).readAll(reader);
    }
  }

  private void readAll(Consumer<DeadLetterEntry> reader) {
    // Take the letters' end offsets before reading the receipts, so that none is missed.
    Map<TopicPartition, Long> letters = ends(cluster.topics().deadLetters());
    readUpTo(ends(InternalNames.resentLetters(cluster)), this::addReceipt);
    readUpTo(
        letters,
        record -> {
          DeadLetter letter = decode(record);
          // With at-least-once delivery, one record can make two letters.
          if (letter != null && seen.add(DeadLetterEntry.address(letter))) {
            reader.accept(new DeadLetterEntry(letter, record.timestamp(), stateOf(letter)));
          }
        });
  }

  private void addReceipt(ConsumerRecord<String, byte[]> receipt) {
    if (receipt.key() != null && receipt.value() != null) {
      resent.add(receipt.key());
      copies.add(new String(receipt.value(), UTF_8));
    }
  }

  private State stateOf(DeadLetter letter) {

    String address = DeadLetterEntry.address(letter);
    if (letter.getTruncated()) {
      return State.TRUNCATED;
    } else if (!EventTopic.inputs(cluster.topics().prefix()).contains(letter.getTopic())) {
      return State.NOT_INPUT;
    } else if (resent.contains(address)) {
      return State.RESENT;
    }
    return copies.contains(address) ? State.FAILED_AGAIN : State.NEW;
  }

  private @Nullable DeadLetter decode(ConsumerRecord<String, byte[]> record) {
    try {
      return deserializer.deserialize(record.topic(), record.headers(), record.value());
    } catch (SerializationException e) {
      LOG.warn(
          "Offset {} of {} is no dead letter: {}", record.offset(), record.topic(), e.getMessage());
      return null;
    }
  }

  private Map<TopicPartition, Long> ends(String topic) {
    Map<TopicPartition, Long> ends = new LinkedHashMap<>();
    scanner
        .requirePartitionsOf(topic)
        .forEach(partition -> ends.put(partition, scanner.end(partition)));

    return ends;
  }

  private void readUpTo(
      Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<String, byte[]>> reader) {
    for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
      scanner.read(
          end.getKey(),
          scanner.start(end.getKey()),
          end.getValue(),
          record -> {
            reader.accept(record);
            return true;
          });
    }
  }
}
