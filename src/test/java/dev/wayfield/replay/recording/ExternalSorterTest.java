package dev.wayfield.replay.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.replay.recording.ExternalSorter.Item;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExternalSorterTest {
  @Test
  void sortsFarMoreThanItsMemoryWithFewFiles(@TempDir Path folder) throws IOException {
    List<Integer> sorted = IntStream.range(0, 5_000).boxed().toList();
    List<Integer> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(1));
    List<Integer> taken = new ArrayList<>();
    try (var spool = new ExternalSorter(folder, 1_000)) {
      for (int value : shuffled) {
        spool.add(new Item(value / 7, value % 7, new byte[] {(byte) value}));
      }
      assertThat(folder.toFile().list()).hasSizeBetween(2, 32);
      for (Item item = spool.take(); item != null; item = spool.take()) {
        taken.add((int) (item.offset * 7 + item.rank));
        assertThat(item.bytes).containsExactly((byte) (item.offset * 7 + item.rank));
      }
    }
    assertThat(taken).isEqualTo(sorted);
  }
}
