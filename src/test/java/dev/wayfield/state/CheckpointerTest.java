package dev.wayfield.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CheckpointerTest {
  private final Store store = new MemoryStore();
  private final Checkpointer checkpointer = new Checkpointer(store, 1, 60_000);

  @Test
  void aCopyHoldsTheStoreAsItWasInPiecesThatFitARecord() {
    for (int key = 0; key < 9; key++) {
      store.put("key" + key, new byte[Store.MAX_VALUE_BYTES / (key + 1)]);
    }
    Map<String, Integer> before = sizes(store);
    checkpointer.beforeEntry(7, tickAt(0));
    store.delete("key8");

    var restored = new MemoryStore();
    List<Boolean> lasts = new ArrayList<>();
    while (checkpointer.hasPiece()) {
      CheckpointPiece piece = checkpointer.nextPiece();
      assertThat(new AvroCodec<>(piece).encode(piece).length).isLessThan(1_000_000);
      Checkpointer.restore(piece, restored);
      lasts.add(piece.getLast());
    }
    assertThat(sizes(restored)).isEqualTo(before);
    assertThat(lasts).containsOnlyOnce(true).startsWith(false).endsWith(true);
  }

  @Test
  void copiesAtTheStartAndThenByAgeOrByTheJournalsGrowth() {
    store.put("map", new byte[50_000]);
    assertThat(copies(10, 0)).isTrue();
    assertThat(copies(5_009, 59_999)).isFalse();
    assertThat(copies(5_010, 59_999)).isTrue();
    assertThat(copies(5_011, 119_998)).isFalse();
    assertThat(copies(5_012, 119_999)).isTrue();
  }

  private boolean copies(long offset, long time) {
    checkpointer.beforeEntry(offset, tickAt(time));
    return checkpointer.hasPiece() && checkpointer.nextPiece().getOffset() == offset;
  }

  private static JournalEntry tickAt(long time) {
    return new JournalEntry(time, new Tick());
  }

  private static Map<String, Integer> sizes(Store store) {
    Map<String, Integer> sizes = new TreeMap<>();
    store.forEach((key, value) -> sizes.put(key, value.length));
    return sizes;
  }
}
