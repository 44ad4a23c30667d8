package dev.wayfield.planner.intake;

import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;

/**
 * Rising numbers that no other intake gives out. They are reserved in blocks, so that a one-off
 * request costs no write, and a restart skips the rest of its block.
 */
final class Tickets {
  private static final String KEY = "tickets";
  private static final int BLOCK = 4096;

  private final Ledger ledger;
  private final int partition;
  private final int partitions;
  private long next;
  private long reserved;

  Tickets(Ledger ledger, Ledger.Contents contents, int partition, int partitions) {
    this.ledger = ledger;
    this.partition = partition;
    this.partitions = partitions;
    byte[] stored = contents.get(KEY);
    reserved = stored == null ? 1 : Packed.toLong(stored);
    next = reserved;
  }

  long next() {
    if (next == reserved) {
      reserved += BLOCK;
      ledger.put(KEY, Packed.ofLong(reserved));
    }
    return next++ * partitions + partition;
  }
}
