package dev.wayfield.replay.recording;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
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
  private static final int NEXT_STEP = 0;
  private static final int FULL_PATH = 1;
  private static final int QUERY_ANSWER = 2;
  private static final int KINDS = 3;

  private final AvroCodec<JournalEntry> entries = new AvroCodec<>(new JournalEntry());
  private final AvroCodec<NextStep> nextSteps = new AvroCodec<>(new NextStep());
  private final AvroCodec<FullPath> fullPaths = new AvroCodec<>(new FullPath());
  private final AvroCodec<QueryAnswer> queryAnswers = new AvroCodec<>(new QueryAnswer());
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

  /** An answer's rank holds its index, and which of the three kinds it is. */
  void addAnswer(OriginHeader origin, EventRecord answer) throws IOException {
    long rank = (long) KINDS * origin.index();
    Item item;
    if (answer instanceof NextStep step) {
      item = new Item(origin.offset(), rank + NEXT_STEP, nextSteps.encode(step));
    } else if (answer instanceof FullPath path) {
      item = new Item(origin.offset(), rank + FULL_PATH, fullPaths.encode(path));
    } else {
      item =
          new Item(origin.offset(), rank + QUERY_ANSWER, queryAnswers.encode((QueryAnswer) answer));
    }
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
            new ArrayList<>(),
            new ArrayList<>());
    for (Item answer = sorter.peek();
        answer != null && answer.offset == entry.offset;
        answer = sorter.peek()) {
      sorter.take();
      switch ((int) (answer.rank % KINDS)) {
        case NEXT_STEP -> step.getNextSteps().add(nextSteps.decode(answer.bytes));
        case FULL_PATH -> step.getFullPaths().add(fullPaths.decode(answer.bytes));
        default -> step.getQueryAnswers().add(queryAnswers.decode(answer.bytes));
      }
    }
    heads.add(step);
  }
}
