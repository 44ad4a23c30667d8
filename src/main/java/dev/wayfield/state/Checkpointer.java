package dev.wayfield.state;

import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.StoredValue;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.TreeMap;

/**
 * Copies a planner's store now and then, so that a replay need not start at the journal's start. It
 * decides no answer, so it is no part of the journal or of the stored state.
 *
 * <p>A copy is taken before the first entry that a task sees, and again when the interval has
 * passed, or when the journal has grown by much more than the last copy's size. So each entry has a
 * copy not long before it, and an idle planner writes none. The pieces are sent one at a time, so
 * no transaction has to hold a whole copy.
 */
public final class Checkpointer {
  private static final long MIN_ENTRIES_BETWEEN = 1_000;

  /** An entry takes about 100 bytes, so this keeps copies to a tenth of the journal's size. */
  private static final int COPIED_BYTES_PER_ENTRY = 10;

  private final Store store;
  private final int revision;
  private final long intervalMs;
  private final Queue<CheckpointPiece> unsent = new ArrayDeque<>();
  private long dueTime = Long.MIN_VALUE;
  private long dueOffset;
  private boolean betweenSlices;

  public Checkpointer(Store store, int revision, long intervalMs) {
    this.revision = revision;
    this.store = store;
    this.intervalMs = intervalMs;
  }

  /** Call it before the planner applies the entry at this offset of the journal. */
  public void beforeEntry(long offset, JournalEntry entry) {
    long time = entry.getTime();
    // A recording that starts here must show the whole of a sliced change, or none of it.
    boolean mayCopy = unsent.isEmpty() && !betweenSlices;
    if (entry.getBody() instanceof MapChangeSlice slice) {
      betweenSlices = slice.getPart().getIndex() + 1 < slice.getPart().getCount();
    }
    if (mayCopy && (time >= dueTime || offset >= dueOffset)) {
      unsent.addAll(copy(store, offset, time, revision));
      long bytes =
          unsent.stream()
              .flatMap(piece -> piece.getValues().stream())
              .mapToLong(value -> value.getValue().remaining())
              .sum();
      dueTime = time + intervalMs;
      dueOffset = offset + Math.max(MIN_ENTRIES_BETWEEN, bytes / COPIED_BYTES_PER_ENTRY);
    }
  }

  public boolean hasPiece() {
    return !unsent.isEmpty();
  }

  public CheckpointPiece nextPiece() {
    return unsent.remove();
  }

  /** All of a store, in pieces that each fit a Kafka record. */
  public static List<CheckpointPiece> copy(Store store, long offset, long time, int revision) {
    var sorted = new TreeMap<String, byte[]>();
    store.forEach(sorted::put);
    List<CheckpointPiece> pieces = new ArrayList<>();
    List<StoredValue> values = new ArrayList<>();
    long bytes = 0;
    for (var stored : sorted.entrySet()) {
      // A character takes at most three bytes, and each of the two lengths at most five.
      long size = 3L * stored.getKey().length() + stored.getValue().length + 10;
      if (bytes + size > Store.MAX_VALUE_BYTES && !values.isEmpty()) {
        pieces.add(new CheckpointPiece(offset, time, revision, pieces.size(), false, values));
        values = new ArrayList<>();
        bytes = 0;
      }
      values.add(new StoredValue(stored.getKey(), ByteBuffer.wrap(stored.getValue())));
      bytes += size;
    }
    pieces.add(new CheckpointPiece(offset, time, revision, pieces.size(), true, values));
    return pieces;
  }

  /** Puts what a piece holds into a store. */
  public static void restore(CheckpointPiece piece, Store store) {
    for (StoredValue stored : piece.getValues()) {
      store.put(stored.getKey(), ByteParts.bytesOf(stored.getValue()));
    }
  }
}
