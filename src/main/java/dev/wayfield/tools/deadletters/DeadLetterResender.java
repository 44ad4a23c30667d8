package dev.wayfield.tools.deadletters;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.RecordHeader;
import dev.wayfield.events.internal.ByteParts;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records of dead letters back to their partitions. Each is written in one transaction
 * with a receipt, which maps the record's old address to its new one. So an interrupted run can be
 * repeated safely, and a second run fences the first.
 */
public final class DeadLetterResender implements AutoCloseable {
  /**
   * An open transaction holds back the service, so letters are collected first and sent in small
   * batches.
   */
  private static final int BATCH_LETTERS = 64;

  /** Shorter than Kafka's default, since a run that is killed holds back the service this long. */
  private static final int TRANSACTION_TIMEOUT_MS = 15_000;

  private final Producer<byte[], byte[]> producer;
  private final String receipts;
  private final Consumer<DeadLetterEntry> onSent;
  private final List<DeadLetterEntry> batch = new ArrayList<>();

  /**
   * Fences any other run. Call it before reading the letters, so that none is sent twice.
   *
   * @param onSent hears of each letter once it is committed
   */
  public DeadLetterResender(Cluster cluster, Consumer<DeadLetterEntry> onSent) {
    this.onSent = onSent;
    receipts = InternalNames.resentLetters(cluster);
    Map<String, Object> settings = cluster.producerSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, InternalNames.resenderId(cluster));
    settings.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT_MS);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    try {
      producer.initTransactions();
    } catch (RuntimeException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** Queues the letter, which is sent by the next {@link #flush} at the latest. */
  public void add(DeadLetterEntry entry) {
    batch.add(entry);
    if (batch.size() == BATCH_LETTERS) {
      flush();
    }
  }

  public void flush() {
    if (batch.isEmpty()) {
      return;
    }
    producer.beginTransaction();
    List<Future<RecordMetadata>> copies = new ArrayList<>();
    batch.forEach(entry -> copies.add(producer.send(original(entry))));
    for (int index = 0; index < batch.size(); index++) {
      // A commit fails if any send has.
      var unused = producer.send(receipt(batch.get(index), await(copies.get(index))));
    }
    producer.commitTransaction();
    batch.forEach(onSent);
    batch.clear();
  }

  /**
   * Keeps the old timestamp. Otherwise a position with no time of its own would count as the
   * agent's latest.
   */
  private static ProducerRecord<byte[], byte[]> original(DeadLetterEntry entry) {
    DeadLetter dead = entry.contents();
    var record =
        new ProducerRecord<>(
            dead.getTopic(),
            dead.getPartition(),
            entry.time(),
            bytesOrNull(dead.getKey()),
            bytesOrNull(dead.getValue()));
    for (RecordHeader header : dead.getHeaders()) {
      record.headers().add(header.getKey(), bytesOrNull(header.getValue()));
    }
    return record;
  }

  private static byte @Nullable [] bytesOrNull(@Nullable ByteBuffer field) {
    return field == null ? null : ByteParts.bytesOf(field);
  }

  private ProducerRecord<byte[], byte[]> receipt(DeadLetterEntry entry, RecordMetadata copy) {
    return new ProducerRecord<>(
        receipts,
        DeadLetterEntry.address(entry.contents()).getBytes(UTF_8),
        DeadLetterEntry.address(copy.topic(), copy.partition(), copy.offset()).getBytes(UTF_8));
  }

  /** Aborts what was not committed. */
  @Override
  public void close() {
    producer.close(Duration.ofMillis(TRANSACTION_TIMEOUT_MS));
  }
}
