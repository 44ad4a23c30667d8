package dev.wayfield.streams.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.api.Test;

class KeyPartitionerTest {
  @Test
  void picksThePartitionThatKafkasProducerPicks() {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 2_000; round++) {
      int[] letters = random.ints(round % 23, 1, 0x500).toArray();
      String key = new String(letters, 0, letters.length);
      assertThat(KeyPartitioner.javaDefault(key, 37))
          .isEqualTo(BuiltInPartitioner.partitionForKey(key.getBytes(UTF_8), 37));
    }
  }
}
