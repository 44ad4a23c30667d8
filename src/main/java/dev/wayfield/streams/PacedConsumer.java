package dev.wayfield.streams;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A stream thread's main consumer, which lets the {@link CommitPace} look before each poll. */
final class PacedConsumer extends KafkaConsumer<byte[], byte[]> {
  private final Duration commitInterval;
  private final int fullPoll;
  private boolean behind;

  PacedConsumer(Map<String, Object> config, Duration commitInterval) {
    super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.commitInterval = commitInterval;
    Object most =
        config.getOrDefault(
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG, ConsumerConfig.DEFAULT_MAX_POLL_RECORDS);
    fullPoll = Integer.parseInt(most.toString().strip());
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    Duration wait =
        CommitPace.ofThisThread().beforePoll(timeout, commitInterval, behind, System.nanoTime());
    ConsumerRecords<byte[], byte[]> records = super.poll(wait);
    behind = records.count() >= fullPoll;
    return records;
  }
}
