package dev.wayfield.replay.recording;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * An external merge sort: add all records, then take them in order. Runs are merged as they
 * accumulate, so neither memory nor open files grow with the number of records.
 */
final class ExternalSorter implements Closeable {
  private static final int MERGE_WIDTH = 16;
  private static final int ITEM_OVERHEAD_BYTES = 64;
  private static final Comparator<Item> ORDER =
      Comparator.<Item>comparingLong(item -> item.offset).thenComparingLong(item -> item.rank);

  private final Path folder;
  private final long memoryBytes;
  private final List<Item> buffer = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private long bufferBytes;
  private @Nullable Merge output;

  /** Sorted by offset, then by rank. */
  static final class Item {
    final long offset;
    final long rank;
    final byte[] bytes;

    Item(long offset, long rank, byte[] bytes) {
      this.offset = offset;
      this.rank = rank;
      this.bytes = bytes;
    }
  }

  /** A sorted file. Its level counts the merges that made it. */
  private record Run(Path file, int level) {}

  ExternalSorter(Path folder, long memoryBytes) {
    this.folder = folder;
    this.memoryBytes = memoryBytes;
  }

  void add(Item item) throws IOException {
    buffer.add(item);
    bufferBytes += item.bytes.length + ITEM_OVERHEAD_BYTES;
    if (bufferBytes > memoryBytes) {
      spill();
    }
  }

  /** The item that {@link #take} will give. */
  @Nullable Item peek() throws IOException {
    return output().peek();
  }

  @Nullable Item take() throws IOException {
    return output().take();
  }

  @Override
  public void close() throws IOException {
    if (output != null) {
      output.close();
    }
  }

  private Merge output() throws IOException {
    if (output == null) {
      spill();
      output = new Merge(runs);
    }
    return output;
  }

  private void spill() throws IOException {
    buffer.sort(ORDER);
    var items = buffer.iterator();
    runs.add(write(0, () -> items.hasNext() ? items.next() : null));
    buffer.clear();
    bufferBytes = 0;
    while (runs.size() >= MERGE_WIDTH) {
      List<Run> newest = runs.subList(runs.size() - MERGE_WIDTH, runs.size());
      int level = newest.get(0).level();
      if (level != newest.get(MERGE_WIDTH - 1).level()) {
        break;
      }
      Run merged;
      try (var merge = new Merge(newest)) {
        merged = write(level + 1, merge::take);
      }
      for (Run run : newest) {
        Files.delete(run.file());
      }
      newest.clear();
      runs.add(merged);
    }
  }

  private interface Items {
    @Nullable Item next() throws IOException;
  }

  private Run write(int level, Items items) throws IOException {
    Path file = Files.createTempFile(folder, "run", null);
    file.toFile().deleteOnExit();
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (Item item = items.next(); item != null; item = items.next()) {
        out.writeBoolean(true);
        out.writeLong(item.offset);
        out.writeLong(item.rank);
        out.writeInt(item.bytes.length);
        out.write(item.bytes);
      }
      out.writeBoolean(false);
    }
    return new Run(file, level);
  }

  private static final class Merge implements Closeable {
    private record Head(Item item, DataInputStream rest) {}

    private final List<DataInputStream> inputs = new ArrayList<>();
    private final PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::item, ORDER));

    Merge(List<Run> runs) throws IOException {
      for (Run run : runs) {
        var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(run.file())));
        inputs.add(in);
        advance(in);
      }
    }

    @Nullable Item peek() {
      Head head = heads.peek();
      return head == null ? null : head.item();
    }

    @Nullable Item take() throws IOException {
      Head head = heads.poll();
      if (head == null) {
        return null;
      }
      advance(head.rest());
      return head.item();
    }

    @Override
    public void close() throws IOException {
      for (DataInputStream in : inputs) {
        in.close();
      }
    }

    private void advance(DataInputStream in) throws IOException {
      if (in.readBoolean()) {
        heads.add(
            new Head(new Item(in.readLong(), in.readLong(), in.readNBytes(in.readInt())), in));
      }
    }
  }
}
