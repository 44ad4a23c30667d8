package dev.wayfield.streams.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BacklogTest {
  private final Store store = new MemoryStore();
  private final List<Long> applied = new ArrayList<>();
  private long nanos;

  @Test
  void quickRecordsAreNeverStored() {
    Backlog<MapChanged> backlog = backlog(1);
    LongStream.range(0, 50).forEach(offset -> backlog.offer(offset, record(offset), 1));
    assertThat(applied).hasSize(50);
    assertThat(stored()).isZero();
  }

  @Test
  void aBatchStopsAtItsBudgetAndTheRestFollowsInOrderAfterARestart() {
    Backlog<MapChanged> backlog = backlog(40);
    LongStream.range(0, 12).forEach(offset -> backlog.offer(offset, record(offset), 1));
    assertThat(applied).containsExactly(0L, 1L, 2L);

    Backlog<MapChanged> restored = backlog(40);
    restored.offer(12, record(12), 2);
    assertThat(applied).hasSize(6);
    LongStream.range(3, 6).forEach(restored::drain);
    assertThat(applied).isEqualTo(LongStream.range(0, 13).boxed().toList());
    assertThat(stored()).isZero();
  }

  @Test
  void recordsSlowerThanTheBudgetDoNotPileUpOnceBatchesAreSingle() {
    Backlog<MapChanged> backlog = backlog(1000);
    LongStream.range(0, 5).forEach(offset -> backlog.offer(offset, record(offset), 0));
    LongStream.range(5, 100).forEach(offset -> backlog.offer(offset, record(offset), offset));
    assertThat(stored()).isEqualTo(4);
  }

  private Backlog<MapChanged> backlog(long nanosPerRecord) {
    return new Backlog<>(
        store,
        new VersionedCodec<>(new MapChanged()),
        Duration.ofNanos(100),
        () -> nanos,
        (offset, record) -> {
          assertThat(record).isEqualTo(record(offset));
          applied.add(offset);
          nanos += nanosPerRecord;
        });
  }

  private static MapChanged record(long offset) {
    return new MapChanged(offset + 1, null);
  }

  private int stored() {
    List<String> keys = new ArrayList<>();
    store.forEach((key, value) -> keys.add(key));
    return keys.size();
  }
}
