package dev.wayfield.streams;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.planner.journal.InternalFormat;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What the three processors share. Each reads raw bytes, so that it can keep those of a bad record,
 * and writes to sinks of its own, since a shared sink would make one task of all three.
 */
abstract class Shell {
  final Deployment deployment;
  final Channels channels;
  final ProcessorContext<Object, Object> context;
  final Activity.Tally tally;

  private final CommitPace pace = CommitPace.ofThisThread();
  private final String journalSink;
  private final String deadLetterSink;

  Shell(String name, Deployment deployment, ProcessorContext<Object, Object> context) {
    this.deployment = deployment;
    this.channels = deployment.channels();
    this.context = context;
    tally = deployment.activity().tally();
    journalSink = sinkName(name, channels.journal);
    deadLetterSink = sinkName(name, channels.deadLetters);
  }

  static String sinkName(String processor, Channel<?> channel) {
    return processor + "-to-" + channel.topic();
  }

  abstract void process(Record<byte[], byte[]> record, RecordMetadata origin);

  /** The task is being closed, and is not used again. */
  void close() {}

  /** The service's clock. Streams reads it once for each batch. */
  final long now() {
    return context.currentSystemTimeMs();
  }

  final int partition() {
    return context.taskId().partition();
  }

  /** The record's value, or null after sending it to the dead letters. */
  final <T extends EventRecord> @Nullable T read(
      Channel<T> channel, Record<byte[], byte[]> record) {
    if (channel == channels.journal || channel == channels.relay) {
      Header mark = record.headers().lastHeader(InternalFormat.HEADER);
      if (mark != null) {
        InternalFormat.check(channel.topic(), mark.value());
      }
    }
    try {
      return channel.read(record.headers(), record.value());
    } catch (Channel.Unreadable e) {
      deadLetter(record, e.reason());
    } catch (OutOfMemoryError e) {
      // A client's few bytes can claim an array that no heap holds, again after every restart.
      // The journal has only what was read once already, and a planner may skip none of it.
      if (channel == channels.journal) {
        throw e;
      }
      deadLetter(record, "the value needs more memory than the service has");
    }
    return null;
  }

  final void deadLetter(Record<byte[], byte[]> record, String reason) {
    RecordMetadata origin = context.recordMetadata().orElseThrow();
    context.forward(DeadLetters.of(record, origin, reason, now()), deadLetterSink);
    tally.count(Activity.Event.DEAD_LETTER);
    deployment.activity().deadLetterLog().add(origin, reason, now());
  }

  final void journal(int partition, JournalEntry entry) {
    send(journalSink, partition, entry);
  }

  /** Stamps the record anew: retention goes by its time, and brokers refuse odd ones. */
  final void send(String sink, Object key, EventRecord value) {
    send(sink, new Record<>(key, value, now()));
  }

  /** Timers send too, so this is work for a commit even when no record was read. */
  final void send(String sink, Record<?, ?> record) {
    context.forward(record, sink);
    pace.onWork(context);
  }

  /** Makes a shell once a task's stores have been restored. */
  interface Factory {
    Shell open(Deployment deployment, ProcessorContext<Object, Object> context);
  }

  static ProcessorSupplier<byte[], byte[], Object, Object> supplier(
      Deployment deployment, Factory factory) {
    return () ->
        new Processor<>() {
          private @Nullable Shell shell;

          @Override
          public void init(ProcessorContext<Object, Object> context) {
            shell = factory.open(deployment, context);
          }

          @Override
          public void process(Record<byte[], byte[]> record) {
            Shell open = requireNonNull(shell);
            open.process(record, open.context.recordMetadata().orElseThrow());
            open.pace.onWork(open.context);
          }

          @Override
          public void close() {
            if (shell != null) {
              shell.pace.onClose(shell.context);
              shell.close();
              shell = null;
            }
          }
        };
  }
}
