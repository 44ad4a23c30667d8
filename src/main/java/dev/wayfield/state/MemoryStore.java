package dev.wayfield.state;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** A store for runs with no Kafka. */
public final class MemoryStore implements Store {
  private final Map<String, byte[]> entries = new HashMap<>();

  @Override
  public void put(String key, byte[] value) {
    entries.put(key, value);
  }

  @Override
  public void delete(String key) {
    entries.remove(key);
  }

  @Override
  public void forEach(BiConsumer<String, byte[]> visitor) {
    entries.forEach(visitor);
  }
}
