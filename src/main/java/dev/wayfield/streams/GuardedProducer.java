package dev.wayfield.streams;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A stream thread's producer, which times its transactions and commits none for an ex-member. */
final class GuardedProducer extends KafkaProducer<byte[], byte[]> {
  private final String id;
  private final TransactionTimeouts timeouts;
  private final Activity activity;
  private final Supplier<Consumer<?, ?>> threadsConsumer;

  GuardedProducer(
      Map<String, Object> config,
      TransactionTimeouts timeouts,
      Activity activity,
      Supplier<Consumer<?, ?>> threadsConsumer) {
    super(config, new ByteArraySerializer(), new ByteArraySerializer());
    this.id = String.valueOf(config.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG));
    this.timeouts = timeouts;
    this.activity = activity;
    activity.awaitCommits();
    this.threadsConsumer = threadsConsumer;
  }

  @Override
  public void beginTransaction() {
    super.beginTransaction();
    timeouts.onBegin(id);
  }

  /**
   * Brokers check that a thread still owns its tasks only when it commits offsets, and a task that
   * has read nothing has none. Its timers fire all the same, also on waking from a pause in which
   * its work has moved. So such a transaction commits the group's present offsets again.
   */
  @Override
  public void sendOffsetsToTransaction(
      Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata member) {
    super.sendOffsetsToTransaction(offsets.isEmpty() ? committedOffsets() : offsets, member);
  }

  private Map<TopicPartition, OffsetAndMetadata> committedOffsets() {
    Consumer<?, ?> consumer = threadsConsumer.get();
    var committed = new HashMap<>(consumer.committed(consumer.assignment()));
    committed.values().removeIf(Objects::isNull);
    return committed;
  }

  @Override
  public void commitTransaction() {
    super.commitTransaction();
    timeouts.onCommit(id);
    activity.tally().onCommit();
  }

  @Override
  public void abortTransaction() {
    activity.tally().discard();
    super.abortTransaction();
  }

  /** Streams closes a producer that was fenced, and goes on with a new one. */
  @Override
  public void close(Duration timeout) {
    activity.tally().discard();
    super.close(timeout);
  }
}
