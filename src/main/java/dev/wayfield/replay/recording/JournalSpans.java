package dev.wayfield.replay.recording;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.BacklogOffsets;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.InternalSerde;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.kafka.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;

/** Works out which stretch of each journal partition a recording holds, and the state before it. */
final class JournalSpans {
  private static final Duration CATCH_UP = Duration.ofSeconds(5);
  private static final int CATCH_UP_PAUSE_MS = 500;

  private final Cluster cluster;
  private final TopicScanner scanner;
  private final Consumer<String> notes;
  private final Deserializer<CheckpointPiece> pieces;
  private int revision = Planner.REVISION;

  /**
   * The entries from {@code start} up to {@code end}; the state is empty at the journal's start.
   */
  record Span(TopicPartition journal, long start, long end, List<CheckpointPiece> state) {}

  JournalSpans(Cluster cluster, TopicScanner scanner, Consumer<String> notes) {
    this.cluster = cluster;
    this.scanner = scanner;
    this.notes = notes;
    pieces =
        new InternalSerde<>(new CheckpointPiece(), cluster.serde(CheckpointPiece.class))
            .deserializer();
  }

  /** A span for each partition, in order. All their answers have been sent by now. */
  List<Span> between(long from, long to) {
    List<TopicPartition> journals = scanner.requirePartitionsOf(InternalNames.journal(cluster));
    Map<TopicPartition, Long> committed = awaitPlanners(journals);
    List<Span> spans = new ArrayList<>();
    for (TopicPartition journal : journals) {
      long end = Math.min(committed.getOrDefault(journal, 0L), firstParked(journal.partition()));
      spans.add(
          span(
              journal,
              from,
              to == Long.MAX_VALUE ? end : scanner.offsetFrom(journal, to + 1, end)));
    }
    return spans;
  }

  /**
   * The revision that gave the spans' answers. If there were several, it is one that differs from
   * ours.
   */
  int revision() {
    return revision;
  }

  /** Gives a running service a moment to answer what is in the journal now. */
  private Map<TopicPartition, Long> awaitPlanners(List<TopicPartition> journals) {
    // The journal ends in a commit marker, whose offset the service may never commit.
    List<Long> lastEntries = journals.stream().map(journal -> scanner.end(journal) - 1).toList();
    long deadline = System.nanoTime() + CATCH_UP.toNanos();
    while (true) {
      Map<TopicPartition, Long> committed = scanner.committedByService();
      boolean caughtUp =
          journals.stream()
              .allMatch(
                  each -> committed.getOrDefault(each, 0L) >= lastEntries.get(each.partition()));
      if (caughtUp) {
        return committed;
      }
      if (System.nanoTime() - deadline > 0) {
        if (journals.stream().noneMatch(committed::containsKey)) {
          notes.accept(
              "the group %s has not read the journal; if the service has another application.id, give it with --config"
                  .formatted(cluster.serviceGroup()));
        }
        return committed;
      }
      Backoff.sleep(CATCH_UP_PAUSE_MS);
    }
  }

  /** The first entry in a planner's backlog. Its offset is committed, but it has no answers. */
  private long firstParked(int partition) {
    String topic = InternalNames.changelog(cluster, InternalNames.PLANNER_BACKLOG);
    if (scanner.partitionsOf(topic).isEmpty()) {
      return Long.MAX_VALUE;
    }
    return new BacklogOffsets(new TopicPartition(topic, partition)).first(scanner);
  }

  /** Starts from the last checkpoint before {@code from}, or else as early as it can. */
  private Span span(TopicPartition journal, long from, long end) {
    long oldest = scanner.start(journal);
    var choice = new CheckpointSelector(oldest, from, end);
    var checkpoints = new TopicPartition(InternalNames.checkpoints(cluster), journal.partition());
    if (!scanner.partitionsOf(checkpoints.topic()).isEmpty()) {
      scanner.read(
          checkpoints,
          scanner.start(checkpoints),
          scanner.end(checkpoints),
          record ->
              choice.take(pieces.deserialize(record.topic(), record.headers(), record.value())));
    }
    if (choice.revision() != Planner.REVISION) {
      revision = choice.revision();
    }
    List<CheckpointPiece> state = choice.best();
    if (state.isEmpty()) {
      if (oldest > 0 && oldest < end) {
        notes.accept(
            "%s is left out: its start is deleted, and no checkpoint lies in the rest of the span"
                .formatted(journal));
      }
      return new Span(journal, oldest == 0 ? 0 : end, end, List.of());
    }
    CheckpointPiece first = state.get(0);
    if (oldest > 0 && first.getTime() > from) {
      notes.accept(
          "the start of %s is deleted, so it is recorded from the checkpoint of %s"
              .formatted(journal, Times.format(first.getTime())));
    }

    return new Span(journal, first.getOffset(), end, state);
  }
}
