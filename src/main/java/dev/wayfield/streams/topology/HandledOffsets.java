package dev.wayfield.streams.topology;

import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.state.BufferedStore;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * How far a task has handled each of its input topics, stored with its state. Kafka forgets the
 * offsets of a group that stays away for a week, and the task is then given all its input again.
 *
 * <p>The store must cache, so that this costs one changelog record for each commit.
 */
final class HandledOffsets {
  static final String PREFIX = "offset/";

  private static final class Progress {
    final String key;
    long offset = -1;
    long newestTimestamp;

    /** Whether records that come again are skipped; null until the first does. */
    @Nullable Boolean skipsRepeats;

    Progress(String key) {
      this.key = key;
    }
  }

  private final KeyValueStore<String, byte[]> store;
  private final Predicate<TopicPartition> mustRedo;
  private final Map<String, Progress> byTopic = new HashMap<>();

  /**
   * @param mustRedo whether a partition's records come again because their results may be lost
   */
  HandledOffsets(KeyValueStore<String, byte[]> store, Predicate<TopicPartition> mustRedo) {
    this.store = store;
    this.mustRedo = mustRedo;
  }

  /** Marks a record as handled. Returns false if it is a repeat that must be skipped. */
  boolean advance(RecordMetadata record, long timestamp) {
    Progress progress = byTopic.computeIfAbsent(record.topic(), this::load);
    // A topic that was deleted and created again repeats offsets, but with newer timestamps.
    if (record.offset() <= progress.offset && timestamp <= progress.newestTimestamp) {
      if (progress.skipsRepeats == null) {
        progress.skipsRepeats =
            !mustRedo.test(new TopicPartition(record.topic(), record.partition()));
      }
      if (progress.skipsRepeats) {
        return false;
      }
    }
    progress.offset = record.offset();
    progress.newestTimestamp = Math.max(progress.newestTimestamp, timestamp);
    store.put(
        progress.key,
        ByteBuffer.allocate(BufferedStore.HEADER_BYTES + 2 * Long.BYTES)
            .put((byte) StoredFormat.CURRENT)
            .position(BufferedStore.HEADER_BYTES)
            .putLong(progress.offset)
            .putLong(progress.newestTimestamp)
            .array());
    return true;
  }

  private Progress load(String topic) {
    var progress = new Progress(PREFIX + topic);
    byte[] stored = store.get(progress.key);
    if (stored != null) {
      ByteBuffer in = ByteBuffer.wrap(BufferedStore.unwrap(stored).bytes());
      progress.offset = in.getLong();
      progress.newestTimestamp = in.getLong();
    }
    return progress;
  }
}
