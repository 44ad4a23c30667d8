package dev.wayfield.tools.mirror;

import dev.wayfield.deployment.SnapshotRecord;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Checkpointer;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the newest snapshot on {@code map-snapshots}, and the changes after it.
 *
 * <p>Compaction may remove records that a slow reader has not reached. So a record is used only if
 * it directly follows the last one used. Others are skipped until the next snapshot starts.
 */
final class SnapshotReader implements MapMirror.Source {
  private final TopicScanner scanner;
  private final TopicPartition partition;
  private final MapListener listener;
  private final ChangeAssembler assembler = new ChangeAssembler();

  private long position;
  private String generation = "";
  private int nextIndex;
  private boolean skippedLastRecord;

  /** The snapshot whose pieces are being read; null once it is complete. */
  private @Nullable Store snapshot;

  private boolean hasMaps;

  /** The version of the last change that the listener's maps include; 0 if it is not known. */
  private long version;

  SnapshotReader(TopicScanner scanner, String topic, MapListener listener) {
    this.scanner = scanner;
    this.partition = new TopicPartition(topic, 0);
    this.listener = listener;
  }

  /** Reads up to the present. Returns false if the topic has no complete snapshot. */
  boolean catchUp() {
    if (scanner.partitionsOf(partition.topic()).isEmpty()) {
      return false;
    }
    long before = scanner.end(partition);
    // Without transactions, the newest snapshot may be incomplete.
    while (!hasMaps) {
      OptionalLong start = lastSnapshotBefore(before);
      if (start.isEmpty()) {
        return false;
      }
      position = before = start.getAsLong();
      boolean advanced;
      do {
        advanced = readToEnd();
      } while (advanced && (skippedLastRecord || !hasMaps));
    }
    return true;
  }

  @Override
  public void poll(Duration timeout) {
    if (!readToEnd()) {
      Backoff.sleep(timeout.toMillis());
    }
  }

  /**
   * Searches backwards. A record's index is a lower bound on the distance to its snapshot's start,
   * so the search seldom reads anything older.
   */
  private OptionalLong lastSnapshotBefore(long offset) {
    record Seen(long offset, int index) {}
    long logStart = scanner.start(partition);
    long step = 1;
    for (long to = offset; to > logStart; ) {
      long from = Math.max(logStart, to - step);
      List<Seen> window = new ArrayList<>();
      read(from, to, record -> window.add(new Seen(record.offset(), record.index())));
      OptionalLong start =
          window.stream().filter(seen -> seen.index == 0).mapToLong(Seen::offset).max();
      if (start.isPresent()) {
        return start;
      }
      step = window.isEmpty() ? 2 * step : window.get(0).index;
      to = from;
    }
    return OptionalLong.empty();
  }

  /** Returns whether the topic had anything new. */
  private boolean readToEnd() {
    long from = position;
    position = scanner.end(partition);
    if (position < from) {
      throw new KafkaUnavailableException(partition.topic() + " was truncated or replaced.", null);
    }
    if (position > from) {
      read(from, position, this::accept);
    }
    return position > from;
  }

  private void read(long from, long to, Consumer<SnapshotRecord> visitor) {
    scanner.read(
        partition,
        from,
        to,
        record -> {
          visitor.accept(new SnapshotRecord(record));
          return true;
        });
  }

  private void accept(SnapshotRecord record) {
    if (record.index() == 0) {
      generation = record.generation();
      nextIndex = 0;
      snapshot = new MemoryStore();
    }
    skippedLastRecord = record.index() != nextIndex || !record.generation().equals(generation);
    if (skippedLastRecord) {
      return;
    }
    nextIndex++;
    if (snapshot != null) {
      addPiece(record.piece(), snapshot);
    } else {
      addEntry(record.entry());
    }
  }

  private void addPiece(CheckpointPiece piece, Store store) {
    Checkpointer.restore(piece, store);
    if (piece.getLast()) {
      // Skip the snapshot if no change was missed, since the listener has the same maps.
      if (version == 0 || version != piece.getOffset()) {
        listener.onSnapshot(new BufferedStore(store).load());
      }
      version = piece.getOffset();
      hasMaps = true;
      snapshot = null;
    }
  }

  private void addEntry(JournalEntry entry) {
    MapChange change = assembler.add(entry);
    if (change != null) {
      version = ChangeAssembler.version(entry);
      listener.onChange(change, version);
    }
  }
}
