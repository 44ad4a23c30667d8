package dev.wayfield.streams.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash2;
import org.apache.kafka.streams.processor.StreamPartitioner;

/** Picks a record's partition from its key, whatever partitioner the user's settings name. */
final class KeyPartitioner<K> implements StreamPartitioner<K, Object> {
  private final List<Optional<Set<Integer>>> choices;
  private final ToIntFunction<K> partitionOfKey;

  KeyPartitioner(int partitions, ToIntFunction<K> partitionOfKey) {
    this.choices = IntStream.range(0, partitions).mapToObj(Set::of).map(Optional::of).toList();
    this.partitionOfKey = partitionOfKey;
  }

  @Override
  @SuppressWarnings("removal") // It is still the interface's only abstract method.
  public Optional<Set<Integer>> partitions(String topic, K key, Object value, int partitions) {
    return choices.get(partitionOfKey.applyAsInt(key));
  }

  /**
   * The partition that Kafka's Java producer picks for a key, by the murmur2 hash with its seed.
   */
  static int javaDefault(String key, int partitions) {
    byte[] bytes = key.getBytes(UTF_8);
    return (MurmurHash2.hash32(bytes, bytes.length, 0x9747b28c) & Integer.MAX_VALUE) % partitions;
  }
}
