package dev.wayfield.replay.recording;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalSerde;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.OriginHeader;
import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.replay.recording.JournalSpans.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.Deserializer;

/** Captures a run from a cluster: the journal, and the answers that were sent. It only reads. */
public final class Recorder {
  /** An answer is stamped after its entry, but perhaps by an instance whose clock is behind. */
  private static final Duration CLOCK_SKEW = Duration.ofHours(1);

  private final Cluster cluster;
  private final Consumer<String> notes;
  private final Runnable onRecord;
  private long earliestTime = Long.MAX_VALUE;
  private long answersLostUntil = Long.MIN_VALUE;

  /** What a recording holds. The times are those of its first and last entry. */
  public record Summary(long entries, long answers, long firstTime, long lastTime) {}

  /**
   * @param notes receives a sentence for each way in which the recording is incomplete
   * @param onRecord runs for each record that is fetched
   */
  public Recorder(Cluster cluster, Consumer<String> notes, Runnable onRecord) {
    this.cluster = cluster;
    this.notes = notes;
    this.onRecord = onRecord;
  }

  /**
   * Records the span between two times, both included. The file is not touched until all has been
   * fetched.
   *
   * @throws RecordingException if there is nothing to record
   */
  public Summary record(long from, long to, Path file) throws IOException {
    try (var scanner = new TopicScanner(cluster)) {
      var journal = new JournalSpans(cluster, scanner, notes);
      List<Span> spans = journal.between(from, to);
      try (var steps = new StepSorter(spans.size())) {
        fetchEntries(scanner, spans, steps);
        if (earliestTime == Long.MAX_VALUE) {
          throw new RecordingException(
              "nothing to record: the journal has no answered entry in that span");
        }
        fetchAnswers(scanner, spans, steps, cluster.topics().nextSteps(), NextStep.class);
        fetchAnswers(scanner, spans, steps, cluster.topics().fullPaths(), FullPath.class);
        fetchAnswers(scanner, spans, steps, cluster.topics().queryAnswers(), QueryAnswer.class);
        try (OutputStream out = Files.newOutputStream(file);
            var writer = new RecordingWriter(out, header(spans, from), journal.revision())) {
          return write(spans, steps, writer);
        }
      }
    }
  }

  private void fetchEntries(TopicScanner scanner, List<Span> spans, StepSorter steps)
      throws IOException {
    Deserializer<JournalEntry> values =
        new InternalSerde<>(new JournalEntry(), cluster.serde(JournalEntry.class)).deserializer();
    for (Span span : spans) {
      scanner.read(
          span.journal(),
          span.start(),
          span.end(),
          record -> {
            JournalEntry entry =
                values.deserialize(record.topic(), record.headers(), record.value());
            earliestTime = Math.min(earliestTime, entry.getTime());
            steps.addEntry(record.partition(), record.offset(), entry);
            onRecord.run();
            return true;
          });
    }
  }

  private void fetchAnswers(
      TopicScanner scanner,
      List<Span> spans,
      StepSorter steps,
      String topic,
      Class<? extends EventRecord> type)
      throws IOException {
    Deserializer<? extends EventRecord> values = cluster.serde(type).deserializer();
    for (TopicPartition partition : scanner.partitionsOf(topic)) {
      noteLoss(scanner, partition);
      long end = scanner.end(partition);
      var plannersPassed = new BitSet();
      scanner.read(
          partition,
          scanner.offsetFrom(partition, earliestTime - CLOCK_SKEW.toMillis(), end),
          end,
          record -> {
            Header header = record.headers().lastHeader(OriginHeader.HEADER);
            OriginHeader origin = header == null ? null : OriginHeader.fromHeader(header.value());
            if (origin != null && origin.partition() < spans.size()) {
              Span span = spans.get(origin.partition());
              if (origin.offset() >= span.end()) {
                plannersPassed.set(origin.partition());
              } else if (origin.offset() >= span.start()) {
                steps.addAnswer(
                    origin, values.deserialize(topic, record.headers(), record.value()));
              }
            }
            onRecord.run();
            return plannersPassed.cardinality() < spans.size();
          });
    }
  }

  /** Notes up to when answers may be missing, because retention has deleted them. */
  private void noteLoss(TopicScanner scanner, TopicPartition answers) {
    if (scanner.start(answers) > 0) {
      OffsetAndTimestamp oldest = scanner.firstFrom(answers, 0);
      long until = oldest == null ? System.currentTimeMillis() : oldest.timestamp();
      answersLostUntil = Math.max(answersLostUntil, until);
    }
  }

  private RecordingHeader header(List<Span> spans, long from) {
    boolean lost = answersLostUntil >= earliestTime;
    if (lost) {
      notes.accept(
          "answers from before "
              + Times.format(answersLostUntil)
              + " may have been deleted already");
    }
    return new RecordingHeader(
        spans.size(), from == Long.MIN_VALUE ? null : from, lost ? answersLostUntil : null);
  }

  private Summary write(List<Span> spans, StepSorter steps, RecordingWriter writer)
      throws IOException {
    for (Span span : spans) {
      for (CheckpointPiece piece : span.state()) {
        writer.write(new RecordedState(span.journal().partition(), piece));
      }
    }
    long entries = 0;
    long answers = 0;
    long lastTime = earliestTime;
    for (RecordedStep step = steps.next(); step != null; step = steps.next()) {
      writer.write(step);
      entries++;
      answers +=
          step.getNextSteps().size() + step.getFullPaths().size() + step.getQueryAnswers().size();
      lastTime = Math.max(lastTime, step.getEntry().getTime());
    }
    writer.finish();
    return new Summary(entries, answers, earliestTime, lastTime);
  }
}
