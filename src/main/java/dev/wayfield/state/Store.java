package dev.wayfield.state;

import java.util.function.BiConsumer;

/**
 * The stored state of one state machine. Only a key's last value counts, so a compacted changelog
 * can hold it, and a copy of it is a checkpoint.
 */
public interface Store {
  /** The largest value: well under Kafka's record limit. */
  int MAX_VALUE_BYTES = 900_000;

  void put(String key, byte[] value);

  void delete(String key);

  /** Visits every entry, in any order. */
  void forEach(BiConsumer<String, byte[]> visitor);
}
