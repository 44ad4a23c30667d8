package dev.wayfield.replay.recording;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.OriginHeader;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.recording.ExternalSorter.Item;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Joins entries and answers, added in any order, into steps. Each partition's steps keep the
 * journal's order, and the partitions are merged by time.
 */
final class StepSorter implements Closeable {
  private static final long MEMORY_BYTES = 32 << 20;
  private static final long ENTRY_RANK = -1;

  private final AvroCodec<JournalEntry> entries = new AvroCodec<>(new JournalEntry());
  private final AvroCodec<NextStep> nextSteps = new AvroCodec<>(new NextStep());
  private final AvroCodec<FullPath> fullPaths = new AvroCodec<>(new FullPath());
  private final Path folder;
  private final List<ExternalSorter> sorters = new ArrayList<>();
  private @Nullable Queue<RecordedStep> heads;

  StepSorter(int partitions) throws IOException {
    folder = Files.createTempDirectory("wayfield-record");
    folder.toFile().deleteOnExit();
    for (int partition = 0; partition < partitions; partition++) {
      sorters.add(new ExternalSorter(folder, MEMORY_BYTES / partitions));
    }
  }

  void addEntry(int partition, long offset, JournalEntry entry) throws IOException {
    sorters.get(partition).add(new Item(offset, ENTRY_RANK, entries.encode(entry)));
  }

  /** A next step takes an even rank, and a full path an odd one. */
  void addAnswer(OriginHeader origin, EventRecord answer) throws IOException {
    long rank = 2L * origin.index();
    Item item =
        answer instanceof NextStep step
            ? new Item(origin.offset(), rank, nextSteps.encode(step))
            : new Item(origin.offset(), rank + 1, fullPaths.encode((FullPath) answer));
    sorters.get(origin.partition()).add(item);
  }

  /** The next step, or null after the last. Nothing more may be added. */
  @Nullable RecordedStep next() throws IOException {
    if (heads == null) {
      heads =
          new PriorityQueue<>(
              Comparator.<RecordedStep>comparingLong(step -> step.getEntry().getTime())
                  .thenComparingLong(StepSorter::orderWithinMillisecond)
                  .thenComparingInt(RecordedStep::getPartition));
      for (int partition = 0; partition < sorters.size(); partition++) {
        advance(partition, heads);
      }
    }
    RecordedStep step = heads.poll();
    if (step != null) {
      advance(step.getPartition(), heads);
    }
    return step;
  }

  @Override
  public void close() throws IOException {
    for (ExternalSorter sorter : sorters) {
      sorter.close();
    }
    PathUtils.deleteDirectory(folder);
  }

  /** An agent's tickets rise, so its old trip's last entries come before its new request. */
  private static long orderWithinMillisecond(RecordedStep step) {
    return step.getEntry().getBody() instanceof Asked asked ? asked.getTicket() : Long.MIN_VALUE;
  }

  private void advance(int partition, Queue<RecordedStep> heads) throws IOException {
    ExternalSorter sorter = sorters.get(partition);
    Item entry = sorter.take();
    if (entry == null) {
      return;
    }
    if (entry.rank != ENTRY_RANK) {
      throw new RecordingException(
          "an answer names offset %d of journal partition %d, where there is no entry; was the journal made anew?"
              .formatted(entry.offset, partition));
    }
    var step =
        new RecordedStep(
            partition,
            entry.offset,
            entries.decode(entry.bytes),
            new ArrayList<>(),
            new ArrayList<>());
    for (Item answer = sorter.peek();
        answer != null && answer.offset == entry.offset;
        answer = sorter.peek()) {
      sorter.take();
      if (answer.rank % 2 == 0) {
        step.getNextSteps().add(nextSteps.decode(answer.bytes));
      } else {
        step.getFullPaths().add(fullPaths.decode(answer.bytes));
      }
    }
    heads.add(step);
  }
}
