package dev.wayfield.engine.queries;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far one query has come. It is stored only if the query takes more than one entry. */
final class QueryProgress {
  private static final String KEY = "query-progress";
  private static final String LINES = "query-line/";
  private static final VersionedCodec<StoredQueryProgress> CODEC =
      new VersionedCodec<>(new StoredQueryProgress());

  final StoredQueryProgress state;

  /**
   * The rows or columns of a matrix that it has begun. A cost is infinite if there is none. In the
   * last line, it is NaN while it waits for a route of its own.
   */
  final List<double[]> lines = new ArrayList<>();

  private boolean stored;
  private int storedLines;

  QueryProgress(long ticket, long mapVersion) {
    this(new StoredQueryProgress(ticket, mapVersion, false, 0L));
  }

  private QueryProgress(StoredQueryProgress state) {
    this.state = state;
  }

  /** Null if no query is being worked off. */
  static @Nullable QueryProgress restore(BufferedStore.Snapshot snapshot) {
    StoredQueryProgress state = snapshot.get(KEY, CODEC);
    if (state == null) {
      return null;
    }
    var progress = new QueryProgress(state);
    Map<String, byte[]> lines = snapshot.under(LINES);
    for (int index = 0; index < lines.size(); index++) {
      progress.lines.add(
          new Unpacker(requireNonNull(lines.get(String.valueOf(index))), 0).nextDoubles());
    }
    progress.stored = true;
    progress.storedLines = lines.size();
    return progress;
  }

  /** Writes the new lines, and again the one that may have been unfinished. */
  void store(BufferedStore store) {
    store.put(KEY, CODEC.encode(state));
    for (int index = Math.max(0, storedLines - 1); index < lines.size(); index++) {
      var packer = new Packer();
      packer.putDoubles(lines.get(index));
      store.put(LINES + index, packer.toBytes());
    }
    stored = true;
    storedLines = lines.size();
  }

  void erase(BufferedStore store) {
    if (stored) {
      store.delete(KEY);
      IntStream.range(0, storedLines).forEach(index -> store.delete(LINES + index));
    }
  }
}
