package dev.wayfield.replay.recording;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingEnd;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.state.Checkpointer;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A recording, read once from start to end. A truncated or damaged one gives the steps that are
 * whole, and then says where it stops.
 */
public final class Recording implements Closeable {
  private final Path file;
  private final RecordingReader items;
  private final int revision;
  private final RecordingHeader header;
  private final long firstTime;
  private final Map<Integer, Store> startingStates = new HashMap<>();
  private LongConsumer progress = bytes -> {};
  private @Nullable RecordedStep upcoming;
  private @Nullable String damage;
  private long stepsRead;
  private long time = Long.MIN_VALUE;

  /**
   * Opens a recording, and reads the planners' starting states.
   *
   * @throws RecordingException if the file is no recording, or one of a newer format
   */
  public static Recording open(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new RecordingException(file + (Files.exists(file) ? ": not a file" : ": no such file"));
    }
    RecordingReader items;
    try {
      items = new RecordingReader(file);
    } catch (IOException | RuntimeException e) {
      String cause =
          Files.isReadable(file)
              ? "not a recording, or damaged at its very start"
              : "permission denied";
      throw new RecordingException(file + ": " + cause, e);
    }
    try {
      return new Recording(file, items);
    } catch (RuntimeException e) {
      items.close();
      throw e;
    }
  }

  private Recording(Path file, RecordingReader items) {
    this.file = file;
    this.items = items;
    int format = number(RecordingFormat.VERSION_KEY);
    if (format > RecordingFormat.VERSION) {
      throw new RecordingException(
          "%s: the recording has format %d, and this Wayfield reads up to format %d; upgrade it"
              .formatted(file, format, RecordingFormat.VERSION));
    }
    revision = number(RecordingFormat.REVISION_KEY);
    if (items.hasDamagedSchema()
        || !(read() instanceof RecordingHeader first)
        || first.getPartitions() < 1
        || first.getPartitions() > Partitioning.MAX_COUNT) {
      throw new RecordingException(file + ": the recording is damaged at its very start");
    }
    header = first;
    Object item = read();
    for (; item instanceof RecordedState state; item = read()) {
      Checkpointer.restore(
          state.getPiece(),
          startingStates.computeIfAbsent(state.getPartition(), partition -> new MemoryStore()));
    }
    upcoming = asStep(item);
    firstTime = upcoming == null ? 0 : upcoming.getEntry().getTime();
    if (upcoming == null && damage != null) {
      // The states may be incomplete, so none of them is used.
      startingStates.clear();
    }
  }

  public RecordingHeader header() {
    return header;
  }

  /** The revision of the planner that gave the recorded answers. */
  public int revision() {
    return revision;
  }

  /** Tells {@code listener} how many of the file's bytes have been read. */
  public void onProgress(LongConsumer listener) {
    progress = listener;
  }

  /** A new copy of the state that a planner had before its first step. */
  public Store startingState(int partition) {
    var copy = new MemoryStore();
    Store state = startingStates.get(partition);
    if (state != null) {
      state.forEach(copy::put);
    }
    return copy;
  }

  /** The time of the first step; 0 if there is none. */
  public long firstTime() {
    return firstTime;
  }

  /** The remaining steps. */
  public Iterable<RecordedStep> steps() {
    return stepsUntil(Long.MAX_VALUE);
  }

  /** The remaining steps before the first one that is later than {@code lastTime}. */
  public Iterable<RecordedStep> stepsUntil(long lastTime) {
    return () ->
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return upcoming != null && upcoming.getEntry().getTime() <= lastTime;
          }

          @Override
          public RecordedStep next() {
            return Objects.requireNonNull(Recording.this.next());
          }
        };
  }

  /** The step that {@link #next} will give. */
  public @Nullable RecordedStep peek() {
    return upcoming;
  }

  /** The next step, or null after the last whole one. */
  public @Nullable RecordedStep next() {
    RecordedStep step = upcoming;
    if (step != null) {
      stepsRead++;
      time = Math.max(time, step.getEntry().getTime());
      upcoming = asStep(read());
    }
    return step;
  }

  /**
   * The latest time of the steps so far. Entries come from several clocks, but this never
   * decreases.
   */
  public long time() {
    return time;
  }

  /** Describes the damage or truncation, once the reading has reached it; else null. */
  public @Nullable String damage() {
    if (damage == null) {
      return null;
    }
    String where =
        stepsRead == 0
            ? "before its first entry"
            : "after entry " + stepsRead + ", at " + Times.format(time);
    return file + " is " + damage + ": it stops " + where;
  }

  @Override
  public void close() throws IOException {
    items.close();
  }

  private @Nullable RecordedStep asStep(@Nullable Object item) {
    if (item instanceof RecordedStep step
        && step.getPartition() >= 0
        && step.getPartition() < header.getPartitions()) {
      return step;
    }
    if (damage == null && !(item instanceof RecordingEnd end && end.getSteps() == stepsRead)) {
      damage = item == null ? "cut short" : "damaged";
    }
    return null;
  }

  private @Nullable Object read() {
    try {
      progress.accept(items.bytesRead());
      return items.next();
    } catch (IOException | RuntimeException e) {
      damage = "damaged";
      return null;
    }
  }

  private int number(String key) {
    try {
      return Integer.parseInt(items.metadata(key));
    } catch (NumberFormatException e) {
      throw new RecordingException(file + ": an Avro file, but not a Wayfield recording", e);
    }
  }
}
