package dev.wayfield.streams.topology;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Store;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Keeps a burst of slow records from outlasting a transaction, which would then be aborted and
 * tried again without end.
 *
 * <p>Streams commits only between batches, and sizes a batch by how fast earlier records were. So
 * once a batch has used up its time, the rest of it is parked in a store, and applied in order
 * after the commit. Few records are ever parked: each commit halves the batch, and each batch
 * applies at least one.
 */
final class Backlog<T extends EventRecord> {
  interface Worker<T> {
    void apply(long offset, T record);
  }

  private final BufferedStore store;
  private final VersionedCodec<T> codec;
  private final long budgetNanos;
  private final LongSupplier nanoClock;
  private final Worker<T> worker;
  private final NavigableMap<Long, T> parked = new TreeMap<>();
  private long batch = Long.MIN_VALUE;
  private long spentNanos;

  Backlog(
      Store store,
      VersionedCodec<T> codec,
      Duration budget,
      LongSupplier nanoClock,
      Worker<T> worker) {
    this.store = new BufferedStore(store);
    this.codec = codec;
    this.budgetNanos = budget.toNanos();
    this.nanoClock = nanoClock;
    this.worker = worker;
    BufferedStore.Snapshot snapshot = this.store.load();
    for (String key : snapshot.sharedUnder("").keySet()) {
      if (!key.startsWith(HandledOffsets.PREFIX)) {
        parked.put(Long.valueOf(key), Objects.requireNonNull(snapshot.get(key, codec)));
      }
    }
  }

  /**
   * Applies the record, now or later, after all that came before it.
   *
   * @param batch any number that changes from one batch to the next
   */
  void offer(long offset, T record, long batch) {
    drain(batch);
    if (spentNanos < budgetNanos) {
      work(offset, record);
    } else {
      parked.put(offset, record);
      store.put(Long.toString(offset), codec.encode(record));
      store.commit();
    }
  }

  /** Applies parked records until there are none, or the batch has used up its time. */
  void drain(long batch) {
    if (batch != this.batch) {
      this.batch = batch;
      spentNanos = 0;
    }
    while (!parked.isEmpty() && spentNanos < budgetNanos) {
      Map.Entry<Long, T> first = parked.pollFirstEntry();
      work(first.getKey(), first.getValue());
      store.delete(first.getKey().toString());
      store.commit();
    }
  }

  private void work(long offset, T record) {
    long start = nanoClock.getAsLong();
    worker.apply(offset, record);
    spentNanos += nanoClock.getAsLong() - start;
  }
}
