package dev.wayfield.planner.maps;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.map.Delta;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps by name, with their versions. Every change is written to a ledger, for the owner to commit.
 */
public final class MapShelf {
  private static final String VERSIONS = "version/";

  private final Ledger ledger;
  private final SortedMap<String, ShelvedMap> maps = new TreeMap<>();

  /** A removed map keeps its version, since the version in a trip's answers never falls. */
  private final Map<String, Long> versions = new HashMap<>();

  public MapShelf(Ledger ledger, Ledger.Contents contents) {
    this.ledger = ledger;
    contents.under(VERSIONS).forEach((name, bytes) -> versions.put(name, Packed.toLong(bytes)));
    contents
        .under(ShelvedMap.DEFINITIONS)
        .forEach((name, bytes) -> maps.put(name, ShelvedMap.restore(name, bytes, contents)));
  }

  /** Null if there is no such map. Only {@link #apply} may edit it. */
  public @Nullable LiveMap get(String name) {
    ShelvedMap map = maps.get(name);
    return map == null ? null : map.live();
  }

  /** 0 if the map never had an accepted change. */
  public long version(String name) {
    return versions.getOrDefault(name, 0L);
  }

  /** In order. */
  public Set<String> names() {
    return Collections.unmodifiableSet(maps.keySet());
  }

  /**
   * Applies a whole change, not a part.
   *
   * @return what its edits did, or null if it defined or removed the map
   * @throws MapException if it is refused; nothing has changed then
   */
  public @Nullable Delta apply(MapChange change, long version) {
    return apply(JournalChange.of(change), version, Inspector.NONE);
  }

  /** The same, where {@code inspector} may refuse it too. */
  public @Nullable Delta apply(JournalChange brought, long version, Inspector inspector) {
    MapChange change = brought.outline();
    String name = change.getMap();
    if (change.getRemove() && (change.getDefine() != null || !change.getEdits().isEmpty())) {
      throw new MapException("remove stands alone: send define and edits in another change");
    }
    SharedDefinition definition = brought.definition();
    Delta delta = null;
    if (change.getRemove()) {
      existing(name).erase(ledger);
      maps.remove(name);
    } else if (definition != null) {
      define(name, definition, change.getEdits(), version, inspector);
    } else {
      ShelvedMap map = existing(name);
      delta = map.live().edit(change.getEdits(), version, inspector::onEdit);
      map.store(ledger, delta);
    }
    versions.put(name, version);
    ledger.put(VERSIONS + name, Packed.ofLong(version));
    return delta;
  }

  /** A change that has just been applied, in the form that {@link Slices} joins and reads. */
  public byte[] pack(MapChange applied) {
    return JournalChange.pack(
        applied,
        applied.getDefine() == null
            ? new byte[0]
            : existing(applied.getMap()).definition().stored());
  }

  /** One change that would make the map as it is now, with no timers; null if there is no map. */
  public @Nullable MapChange describe(String name) {
    ShelvedMap map = maps.get(name);
    if (map == null) {
      return null;
    }
    List<Edit> edits = MapEdits.of(map.live());
    return new MapChange(name, null, null, map.definition().definition(), edits, false, null);
  }

  private void define(
      String name,
      SharedDefinition definition,
      List<Edit> edits,
      long version,
      Inspector inspector) {
    if (name.isEmpty()) {
      throw new MapException("a map needs a name");
    }
    var map = new ShelvedMap(name, definition);
    inspector.onLayout(map.live().layout());
    ShelvedMap replaced = maps.get(name);
    if (replaced != null) {
      map.live().inherit(replaced.live(), inspector::onEdit);
    }
    Delta delta = map.live().edit(edits, version, inspector::onEdit);
    if (replaced != null) {
      replaced.erase(ledger);
    }
    map.storeNew(ledger, delta);
    maps.put(name, map);
  }

  private ShelvedMap existing(String name) {
    ShelvedMap map = maps.get(name);
    if (map == null) {
      throw new MapException("there is no map '" + name + "'; define it first");
    }
    return map;
  }
}
