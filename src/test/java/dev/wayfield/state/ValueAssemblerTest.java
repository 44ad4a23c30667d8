package dev.wayfield.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class ValueAssemblerTest {
  @Test
  void givesEachValueThatWasWrittenHoweverManyPiecesItTook() {
    var assembler = new ValueAssembler();
    List<byte[]> read = new ArrayList<>();
    var store =
        new BufferedStore(
            new Store() {
              @Override
              public void put(String key, byte[] piece) {
                assertThat(ValueAssembler.keyOf(key)).isEqualTo("a/b");
                Optional.ofNullable(assembler.add(key, piece))
                    .ifPresent(value -> read.add(value.bytes()));
              }

              @Override
              public void delete(String key) {}

              @Override
              public void forEach(BiConsumer<String, byte[]> visitor) {}
            });

    for (int size : new int[] {5, 2 * Store.MAX_VALUE_BYTES + 1, Store.MAX_VALUE_BYTES, 0}) {
      byte[] value = new byte[size];
      new Random(size).nextBytes(value);
      store.put("a/b", value);
      store.commit();

      assertThat(read).containsExactly(value);
      read.clear();
    }
  }
}
