package dev.wayfield.streams.runtime;

import dev.wayfield.streams.metrics.InstanceCounters;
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

/**
 * A stream thread's producer. It times its transactions, and cannot commit once its thread has left
 * the group.
 */
final class GuardedProducer extends KafkaProducer<byte[], byte[]> {
  private final String id;
  private final TransactionTimeouts timeouts;
  private final InstanceCounters counters;
  private final Supplier<Consumer<?, ?>> threadsConsumer;

  GuardedProducer(
      Map<String, Object> config,
      TransactionTimeouts timeouts,
      InstanceCounters counters,
      Supplier<Consumer<?, ?>> threadsConsumer) {
    super(config, new ByteArraySerializer(), new ByteArraySerializer());
    this.id = String.valueOf(config.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG));
    this.timeouts = timeouts;
    this.counters = counters;
    counters.awaitCommits();
    this.threadsConsumer = threadsConsumer;
  }

  @Override
  public void beginTransaction() {
    super.beginTransaction();
    timeouts.onBegin(id);
  }

  /**
   * Brokers check that a thread still owns its tasks only when a transaction commits offsets. One
   * that holds only the output of timers has none, so a thread that wakes from a long pause could
   * commit it after its tasks have moved. Committing the group's current offsets again forces the
   * check.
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
    counters.ofThisThread().onCommit();
  }

  @Override
  public void abortTransaction() {
    counters.ofThisThread().discard();
    super.abortTransaction();
  }

  /** Streams closes a producer that was fenced, and goes on with a new one. */
  @Override
  public void close(Duration timeout) {
    counters.ofThisThread().discard();
    super.close(timeout);
  }
}
