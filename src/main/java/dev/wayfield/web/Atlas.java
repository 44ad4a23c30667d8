package dev.wayfield.web;

import dev.wayfield.events.MapChange;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.MemoryStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The viewer's own copy of every map, as it is and as it was before its last change. Tables depend
 * on the map alone, so the two show what that change made a planner repair.
 */
final class Atlas {
  /**
   * @param terrainVersion the version of its last change that was not just to overlays and goals
   */
  record Summary(String name, String kind, long version, long terrainVersion) {}

  /** One map, for as long as a look at it lasts. */
  record Sheet(Summary summary, LiveMap now, LiveMap before, @Nullable String lastChange) {}

  private record Versioned(MapChange change, long version) {}

  private final Ledger ledger = new Ledger(new MemoryStore());
  private final Ledger.Contents nothing = ledger.load();
  private final MapShelf now = new MapShelf(ledger, nothing);
  private final MapShelf before = new MapShelf(ledger, nothing);

  /** For each map, the change that {@link #before} still lacks. */
  private final Map<String, Versioned> lastChanges = new HashMap<>();

  /** Read with no lock, so that frames need not wait for a table. */
  private final Map<String, Summary> summaries = new ConcurrentSkipListMap<>();

  /**
   * Applies an accepted change, unless the map has it already.
   *
   * @throws MapException if it does not apply to the map as it is known here
   */
  synchronized void apply(MapChange change, long version) {
    String name = change.getMap();
    if (version <= now.version(name)) {
      return;
    }
    now.apply(change, version);
    Versioned previous = lastChanges.remove(name);
    if (previous != null) {
      before.apply(previous.change, previous.version);
    }
    boolean editsOnly = change.getDefine() == null && !change.getRemove();
    if (editsOnly) {
      lastChanges.put(name, new Versioned(change, version));
    } else {
      before.apply(change, version);
    }
    boolean namedOnly = change.getEdits().stream().allMatch(edit -> edit.getName() != null);
    summarise(name, editsOnly && namedOnly);
  }

  /** Takes over a map that {@code change} remakes, as it stands at {@code version}. */
  synchronized void adopt(MapChange change, LiveMap original, long version) {
    String name = change.getMap();
    for (MapShelf shelf : List.of(now, before)) {
      shelf.apply(change, version);
      // An expiry names the version that laid its overlay.
      LiveMap copy = Objects.requireNonNull(shelf.get(name));
      original.named().values().forEach(laid -> copy.restoreNamed(laid.edit(), laid.version()));
    }
    summarise(name, false);
  }

  private void summarise(String name, boolean sameTerrain) {
    ledger.commit();
    LiveMap map = now.get(name);
    if (map == null) {
      summaries.remove(name);
      return;
    }
    long version = now.version(name);
    Summary old = summaries.get(name);
    long terrainVersion = sameTerrain && old != null ? old.terrainVersion : version;
    summaries.put(name, new Summary(name, map.layout().kind(), version, terrainVersion));
  }

  List<Summary> summaries() {
    return List.copyOf(summaries.values());
  }

  /** What {@code look} makes of a map; null if there is no such map. */
  synchronized <T> @Nullable T read(String name, Function<Sheet, @Nullable T> look) {
    Summary summary = summaries.get(name);
    if (summary == null) {
      return null;
    }
    Versioned last = lastChanges.get(name);
    return look.apply(
        new Sheet(
            summary,
            Objects.requireNonNull(now.get(name)),
            Objects.requireNonNull(before.get(name)),
            last == null ? null : last.change.getId()));
  }
}
