package dev.wayfield.streams.topology;

import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.streams.metrics.InstanceCounters;
import dev.wayfield.streams.runtime.CommitPolicy;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What the three processors share. Each reads raw bytes, so that a dead letter can hold them. Each
 * has its own sinks, because Streams merges processors that share a sink into one task.
 */
abstract class AbstractProcessor {
  final InstanceContext instance;
  final TopicSerdes serdes;
  final ProcessorContext<Object, Object> context;
  final InstanceCounters.TransactionCounts counts;

  private final CommitPolicy commitPolicy = CommitPolicy.ofThisThread();
  private final String journalSink;
  private final String deadLetterSink;
  private final HandledOffsets offsets;
  private final boolean onBroker;

  /**
   * @param offsetStore the name of the caching store that keeps this processor's offsets
   */
  AbstractProcessor(
      String name,
      String offsetStore,
      InstanceContext instance,
      ProcessorContext<Object, Object> context) {
    this.instance = instance;
    this.serdes = instance.serdes();
    this.context = context;
    counts = instance.counters().ofThisThread();
    journalSink = sinkName(name, serdes.journal);
    deadLetterSink = sinkName(name, serdes.deadLetters);
    offsets = new HandledOffsets(context.getStateStore(offsetStore), this::mustRedo);
    // A TopologyTestDriver has no stream threads, and no broker to ask.
    onBroker =
        context.metrics().metrics().keySet().stream()
            .anyMatch(metric -> metric.name().equals("alive-stream-threads"));
  }

  /**
   * Whether records that come again must be processed again. Without transactions, a crash can
   * store a record's offset and lose its results. So the group's committed offset is trusted over
   * the stored one, if Kafka still has it.
   */
  private boolean mustRedo(TopicPartition partition) {
    if (instance.transactional()) {
      return false;
    }
    try (var scanner = new TopicScanner(instance.cluster())) {
      return scanner.committedByService().containsKey(partition);
    }
  }

  static String sinkName(String processor, TopicSerde<?> serde) {
    return processor + "-to-" + serde.topic();
  }

  /** Processes a record, unless this task has done so before. */
  final void onRecord(Record<byte[], byte[]> record) {
    RecordMetadata origin = context.recordMetadata().orElseThrow();
    if (offsets.advance(origin, record.timestamp())) {
      process(record, origin);
    }
    commitPolicy.onWork(context);
  }

  abstract void process(Record<byte[], byte[]> record, RecordMetadata origin);

  /** The task is being closed, and is not used again. */
  void close() {
    commitPolicy.onClose(context);
  }

  /** The service's clock. Streams reads it once for each batch. */
  final long now() {
    return context.currentSystemTimeMs();
  }

  /** See {@link InputWatermark#get}. A test driver handles each record as it is given. */
  final long inputTime(long wanted) {
    return onBroker ? instance.watermark().get(wanted, now()) : now();
  }

  final int partition() {
    return context.taskId().partition();
  }

  /** A client's record, or null after sending it to the dead letters. */
  final <T extends EventRecord> @Nullable T read(
      TopicSerde<T> serde, Record<byte[], byte[]> record) {
    try {
      return serde.read(record);
    } catch (TopicSerde.Unreadable e) {
      deadLetter(record, e.reason());
    } catch (OutOfMemoryError e) {
      // A client's few bytes can claim an array that no heap holds, again after every restart.
      deadLetter(record, "the value needs more memory than the service has; raise -Xmx");
    }
    return null;
  }

  /**
   * A record that the service wrote for itself. Skipping one could lose a closure or a request, so
   * one that cannot be read stops the task before its offset is committed.
   */
  final <T extends EventRecord> T readInternal(TopicSerde<T> serde, Record<byte[], byte[]> record) {
    try {
      return serde.read(record);
    } catch (TopicSerde.Unreadable e) {
      RecordMetadata origin = context.recordMetadata().orElseThrow();
      throw new IllegalStateException(
          "its own record at offset %d of %s-%d cannot be read, and may not be skipped: %s"
              .formatted(origin.offset(), origin.topic(), origin.partition(), e.reason()));
    }
  }

  final void deadLetter(Record<byte[], byte[]> record, String reason) {
    RecordMetadata origin = context.recordMetadata().orElseThrow();
    context.forward(DeadLetters.of(record, origin, reason, now()), deadLetterSink);
    counts.count(InstanceCounters.Event.DEAD_LETTER);
    instance.counters().deadLetterLog().add(origin, reason, now());
  }

  final void journal(int partition, JournalEntry entry) {
    send(journalSink, partition, entry);
  }

  /** Stamps the record with the present time, since brokers may refuse or delete an old one. */
  final void send(String sink, Object key, EventRecord value) {
    send(sink, new Record<>(key, value, now()));
  }

  /** Timers send too, so sending asks for a commit even when no record was read. */
  final void send(String sink, Record<?, ?> record) {
    context.forward(record, sink);
    commitPolicy.onWork(context);
  }
}
