package dev.wayfield.planner.maps;

import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The version of each map. A removed map keeps its own for a while, and all maps that are not known
 * share that of the last one forgotten. So the version in a trip's answers never falls, and names
 * do not pile up.
 */
final class MapVersions {
  private static final int REMOVED_MAPS_KEPT = 256;
  private static final String PREFIX = "version/";
  private static final String FORGOTTEN = "forgotten-version";

  private final Ledger ledger;
  private final Map<String, Long> byName = new HashMap<>();

  /** The earliest removal comes first. */
  private final Set<String> removed = new LinkedHashSet<>();

  private long forgotten;

  MapVersions(Ledger ledger, Ledger.Contents contents, Predicate<String> exists) {
    this.ledger = ledger;
    byte[] stored = contents.get(FORGOTTEN);
    forgotten = stored == null ? 0 : Packed.toLong(stored);
    contents.under(PREFIX).forEach((name, bytes) -> byName.put(name, Packed.toLong(bytes)));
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
    ledger.put(PREFIX + name, Packed.ofLong(version));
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
      ledger.delete(PREFIX + name);
      ledger.put(FORGOTTEN, Packed.ofLong(forgotten));
    }
  }
}
