package dev.wayfield.tools.web.stream;

import dev.wayfield.client.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads the past again for the streams that are behind. Each in turn decides where it reads, so one
 * that is days behind does not hold up one that is seconds behind. What it reads serves every
 * stream that has stopped there, so the many that resume after a restart share one pass.
 */
final class CatchUpReader extends AnswerReader {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A turn that has had no record yet lasts longer, or with slow brokers none would get any. */
  private static final long EMPTY_TURN_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** By slot, where the consumer stands. A needless seek would drop what it has fetched. */
  private final long[] positions;

  CatchUpReader(Cluster cluster, AnswerLog.Extent extent, AnswerFanOut fanOut) {
    super("wayfield-http-backlog", cluster, extent, fanOut);
    positions = extent.ends.clone();
  }

  @Override
  void configure(Map<String, Object> settings) {
    // A fetch is often dropped at the end of a turn, and the next turn's waits for it.
    settings.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 256 << 10);
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
  }

  @Override
  void read(Consumer<String, byte[]> consumer) throws InterruptedException {
    Subscription subscription = fanOut.awaitTurn();
    long start = System.nanoTime();
    boolean moved = false;
    while (System.nanoTime() - start < (moved ? TURN_NANOS : EMPTY_TURN_NANOS)) {
      Map<Integer, Long> needs = fanOut.needsOf(subscription);
      if (needs.isEmpty()) {
        return;
      }
      aim(consumer, needs);
      moved |= poll(consumer);
    }
  }

  private void aim(Consumer<String, byte[]> consumer, Map<Integer, Long> needs) {
    consumer.pause(partitions.partitions());
    needs.forEach(
        (slot, offset) -> {
          consumer.resume(List.of(partitions.partition(slot)));
          if (positions[slot] != offset) {
            consumer.seek(partitions.partition(slot), offset);
            positions[slot] = offset;
          }
        });
  }

  private boolean poll(Consumer<String, byte[]> consumer) {
    ConsumerRecords<String, byte[]> records;
    try {
      records = consumer.poll(POLL);
    } catch (OffsetOutOfRangeException e) {
      e.offsetOutOfRangePartitions()
          .forEach((partition, offset) -> fanOut.onDeleted(partitions.slotOf(partition), offset));
      return true;
    }
    Map<TopicPartition, Long> ends = endsOf(records);
    ends.forEach(
        (partition, end) -> {
          int slot = partitions.slotOf(partition);
          fanOut.onBacklog(slot, positions[slot], records.records(partition), end, this::decode);
          positions[slot] = end;
        });
    return !ends.isEmpty();
  }
}
