package dev.wayfield.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class BufferedStoreTest {
  private final MemoryStore store = new MemoryStore();
  private final BufferedStore buffered = new BufferedStore(store);

  @Test
  void aLargeValueIsStoredInPiecesThatGoWithIt() {
    byte[] large = new byte[2 * Store.MAX_VALUE_BYTES + 5];
    new Random(1).nextBytes(large);
    buffered.put("map", large);
    buffered.commit();
    assertThat(stored().values())
        .hasSize(3)
        .allMatch(piece -> piece.length <= Store.MAX_VALUE_BYTES);

    var restored = new BufferedStore(store);
    assertThat(restored.load().under("")).containsOnlyKeys("map").containsEntry("map", large);
    restored.put("map", new byte[] {7});
    restored.commit();
    assertThat(stored()).containsOnlyKeys("map");
    restored.delete("map");
    restored.commit();
    assertThat(stored()).isEmpty();
  }

  @Test
  void loadingDropsWhatWasNotCommitted() {
    buffered.put("kept", new byte[] {1});
    buffered.commit();
    buffered.delete("kept");
    buffered.put("lost", new byte[] {2});
    assertThat(buffered.load().under("")).containsOnlyKeys("kept");
    buffered.commit();
    assertThat(stored()).containsOnlyKeys("kept");
  }

  @Test
  void aNewerFormatIsRefusedByNumber() {
    store.put("trip", new byte[] {9, 0, 1});
    assertThatThrownBy(buffered::load)
        .hasMessageContaining("format 9")
        .hasMessageContaining("upgrade");
  }

  @Test
  void packedIntsComeBackAndStraightRunsAreSmall() {
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      int[] values = random.ints(seed % 50).map(n -> n >> random.nextInt(32)).toArray();
      assertThat(PackedNumbers.toInts(PackedNumbers.ofInts(values)))
          .as("seed " + seed)
          .isEqualTo(values);
    }
    int[] run = new int[1000];
    Arrays.setAll(run, i -> 5000 + 514 * i);
    assertThat(PackedNumbers.ofInts(run)).hasSizeLessThan(10);
  }

  private Map<String, byte[]> stored() {
    Map<String, byte[]> entries = new TreeMap<>();
    store.forEach(entries::put);
    return entries;
  }
}
