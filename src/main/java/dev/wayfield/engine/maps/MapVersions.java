package dev.wayfield.engine.maps;

import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The version of each map. Only the most recently removed maps keep theirs, which bounds the
 * memory. An unknown map has the version of the last map that was forgotten, so the version in a
 * trip's answers never falls.
 */
final class MapVersions {
  private static final int REMOVED_MAPS_KEPT = 256;
  private static final String PREFIX = "version/";
  private static final String FORGOTTEN = "forgotten-version";

  private final BufferedStore store;
  private final Map<String, Long> byName = new HashMap<>();

  /** The earliest removal comes first. */
  private final Set<String> removed = new LinkedHashSet<>();

  private long forgotten;

  MapVersions(BufferedStore store, BufferedStore.Snapshot snapshot, Predicate<String> exists) {
    this.store = store;
    byte[] stored = snapshot.get(FORGOTTEN);
    forgotten = stored == null ? 0 : PackedNumbers.toLong(stored);
    snapshot.under(PREFIX).forEach((name, bytes) -> byName.put(name, PackedNumbers.toLong(bytes)));
    byName.keySet().stream()
        .filter(exists.negate())
        .sorted(Comparator.comparingLong(this::get))
        .forEachOrdered(removed::add);
    forgetOldest();
  }

  long get(String name) {
    return byName.getOrDefault(name, forgotten);
  }

  void set(String name, long version, boolean isRemoved) {
    byName.put(name, version);
    store.put(PREFIX + name, PackedNumbers.ofLong(version));
    removed.remove(name);
    if (isRemoved) {
      removed.add(name);
      forgetOldest();
    }
  }

  private void forgetOldest() {
    for (Iterator<String> names = removed.iterator(); removed.size() > REMOVED_MAPS_KEPT; ) {
      String name = names.next();
      names.remove();
      forgotten = get(name);
      byName.remove(name);
      store.delete(PREFIX + name);
      store.put(FORGOTTEN, PackedNumbers.ofLong(forgotten));
    }
  }
}
