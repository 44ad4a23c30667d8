package dev.wayfield.engine.intake;

import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;

/**
 * Rising numbers that no other intake gives out. They are reserved in blocks, so that a one-off
 * request costs no write, and a restart skips the rest of its block.
 */
final class TicketSequence {
  private static final String KEY = "tickets";
  private static final int BLOCK = 4096;

  private final BufferedStore store;
  private final int partition;
  private final int partitions;
  private long next;
  private long reserved;

  TicketSequence(
      BufferedStore store, BufferedStore.Snapshot snapshot, int partition, int partitions) {
    this.store = store;
    this.partition = partition;
    this.partitions = partitions;
    byte[] stored = snapshot.get(KEY);
    reserved = stored == null ? 1 : PackedNumbers.toLong(stored);
    next = reserved;
  }

  long next() {
    if (next == reserved) {
      reserved += BLOCK;
      store.put(KEY, PackedNumbers.ofLong(reserved));
    }
    return next++ * partitions + partition;
  }
}
