package dev.wayfield.streams.topology;

import dev.wayfield.deployment.SnapshotRecord;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.state.Checkpointer;
import dev.wayfield.state.Store;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Writes {@code map-snapshots} for the keeper: see {@link SnapshotRecord}.
 *
 * <p>It takes a snapshot when its task starts, and again when the later changes add up to that
 * snapshot's size. So the cost of writing grows with the changes, and the cost of reading only with
 * the maps.
 */
final class SnapshotWriter {
  private static final long MIN_BYTES_BETWEEN = 256 << 10;

  /** Added to each record's size, since even a tiny change takes a reader time to apply. */
  private static final long RECORD_OVERHEAD_BYTES = 200;

  private final Store store;
  private final Consumer<Record<String, byte[]>> sink;

  private String generation = "";
  private int nextIndex;
  private long bytesUntilSnapshot;

  /** The version of the last change written, and the journal partition that it was copied from. */
  private long version;

  private int sourcePartition;

  SnapshotWriter(Store store, Consumer<Record<String, byte[]>> sink) {
    this.store = store;
    this.sink = sink;
  }

  /** Call it between changes, and before the first. All pieces go in one transaction. */
  void snapshotIfDue(long now) {
    if (bytesUntilSnapshot > 0) {
      return;
    }
    generation = UUID.randomUUID().toString();
    nextIndex = 0;
    long bytes = 0;
    for (CheckpointPiece piece : Checkpointer.copy(store, version, now, Planner.REVISION)) {
      bytes += write(SnapshotRecord.PIECES.encode(piece), now);
    }
    bytesUntilSnapshot = Math.max(MIN_BYTES_BETWEEN, bytes);
  }

  /** Takes each entry that the keeper writes to the journal, and keeps one copy of each change. */
  void onJournalEntry(int partition, JournalEntry entry) {
    if (entry.getBody() instanceof MapChanged changed && changed.getChange() == null) {
      return;
    }
    if (version != ChangeAssembler.version(entry)) {
      version = ChangeAssembler.version(entry);
      sourcePartition = partition;
    }
    if (partition == sourcePartition) {
      bytesUntilSnapshot -= write(SnapshotRecord.ENTRIES.encode(entry), entry.getTime());
    }
  }

  private long write(byte[] value, long now) {
    var record = new Record<>(String.valueOf(nextIndex++), value, now);
    SnapshotRecord.addHeaders(record.headers(), generation);
    sink.accept(record);
    return value.length + RECORD_OVERHEAD_BYTES;
  }
}
