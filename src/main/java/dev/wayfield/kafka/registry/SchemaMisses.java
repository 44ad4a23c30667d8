package dev.wayfield.kafka.registry;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Remembers the ids that the registry did not know, so that a flood of them costs few calls.
 * Thread-safe.
 */
final class SchemaMisses {
  private static final int MAX_IDS = 1_000;
  private static final long RECHECK_AFTER_MS = 200;

  /** Registries count ids up, so one that was bad long ago may by now name a new schema. */
  private static final long FORGET_AFTER_MS = 60_000;

  private record Miss(long firstMs, long lastMs) {}

  private final Map<SchemaId, Miss> misses = new LinkedHashMap<>();

  /** Throws if the registry has only just said that it does not know the id. */
  synchronized void checkNotRecent(SchemaId id, long nowMs) {
    Miss miss = misses.get(id);
    if (miss != null && Math.abs(nowMs - miss.lastMs) < RECHECK_AFTER_MS) {
      throw new UnknownSchemaException(id, miss.firstMs);
    }
  }

  /** Notes a miss, and returns the exception to throw for it. */
  synchronized UnknownSchemaException add(SchemaId id, long nowMs) {
    Miss earlier = misses.remove(id);
    long firstMs =
        earlier == null || nowMs - earlier.lastMs > FORGET_AFTER_MS ? nowMs : earlier.firstMs;
    misses.put(id, new Miss(firstMs, nowMs));
    if (misses.size() > MAX_IDS) {
      misses.remove(misses.keySet().iterator().next());
    }
    return new UnknownSchemaException(id, firstMs);
  }
}
