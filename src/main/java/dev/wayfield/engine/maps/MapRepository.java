package dev.wayfield.engine.maps;

import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.state.BufferedStore;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps by name, with their versions. Every change is written to the store, for the owner to commit.
 *
 * <p>A map that the heap has no room for <em>fails</em>, and leaves the others alone. If it fails
 * while loading, its stored form stays, so a restart with a larger heap brings it back. If it
 * misses a change it is lost, and must be removed.
 */
public final class MapRepository {
  private static final String LOST = "lost/";

  private final BufferedStore store;
  private final SortedMap<String, StoredMap> maps = new TreeMap<>();

  /** The stored keys of each map that could not be loaded. */
  private final Map<String, List<String>> unloaded = new HashMap<>();

  private final Set<String> lost;
  private final MapVersions versions;

  public MapRepository(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    lost = new HashSet<>(snapshot.under(LOST).keySet());
    for (var stored : snapshot.sharedUnder(StoredMap.DEFINITIONS).entrySet()) {
      String name = stored.getKey();
      try {
        maps.put(name, StoredMap.restore(name, BufferedStore.unwrap(stored.getValue()), snapshot));
      } catch (OutOfMemoryError e) {
        InternalFault.report(MapRepository.class, e);
        unloaded.put(name, StoredMap.keys(name, snapshot));
      }
    }
    versions = new MapVersions(store, snapshot, name -> maps.containsKey(name) || hasFailed(name));
  }

  public boolean hasFailed(String name) {
    return unloaded.containsKey(name) || lost.contains(name);
  }

  /** What to tell those who use a map that has failed. */
  public static String noRoomFor(String name) {
    return "the service has too little memory for the map '%s'; raise -Xmx, then remove the map and load it again"
        .formatted(name);
  }

  /** Null if there is no such map, or it has failed. Only {@link #apply} may edit it. */
  public @Nullable LiveMap get(String name) {
    StoredMap map = maps.get(name);
    return map == null ? null : map.live();
  }

  public long version(String name) {
    return versions.get(name);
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
  public @Nullable MapDelta apply(MapChange change, long version) {
    return apply(JournalChange.of(change), version, ChangeInspector.NONE);
  }

  /** Applies a whole change unless {@code inspector} refuses it. */
  public @Nullable MapDelta apply(JournalChange accepted, long version, ChangeInspector inspector) {
    MapChange change = accepted.outline();
    String name = change.getMap();
    if (change.getRemove() && (change.getDefine() != null || !change.getEdits().isEmpty())) {
      throw new MapException("remove stands alone: send define and edits in another change");
    }
    MapDelta delta = null;
    if (change.getRemove()) {
      if (!hasFailed(name)) {
        existing(name);
      }
      erase(name);
    } else if (unloaded.containsKey(name)) {
      throw new OutOfMemoryError(noRoomFor(name));
    } else if (!lost.contains(name)) {
      delta = defineOrEdit(accepted, version, inspector);
    }
    versions.set(name, version, change.getRemove());
    return delta;
  }

  /** Applies a change that was accepted already. If there is no room for it, its map is lost. */
  public void applyOrFail(JournalChange accepted, long version) {
    try {
      apply(accepted, version, ChangeInspector.NONE);
    } catch (OutOfMemoryError e) {
      String name = accepted.outline().getMap();
      erase(name);
      lost.add(name);
      store.put(LOST + name, new byte[0]);
      versions.set(name, version, false);
    }
  }

  private @Nullable MapDelta defineOrEdit(
      JournalChange accepted, long version, ChangeInspector inspector) {
    MapChange change = accepted.outline();
    SharedDefinition definition = accepted.definition();
    if (definition != null) {
      define(change.getMap(), definition, change.getEdits(), version, inspector);
      return null;
    }
    StoredMap map = existing(change.getMap());
    MapDelta delta = map.live().edit(change.getEdits(), version, inspector::onEdit);
    map.store(store, delta);
    return delta;
  }

  private void erase(String name) {
    StoredMap map = maps.remove(name);
    if (map != null) {
      map.erase(store);
    }
    List<String> keys = unloaded.remove(name);
    if (keys != null) {
      keys.forEach(store::delete);
    }
    if (lost.remove(name)) {
      store.delete(LOST + name);
    }
  }

  /** A change that has just been applied, in the form that {@link SliceBuffer} joins and reads. */
  public byte[] pack(MapChange applied) {
    return JournalChange.pack(
        applied,
        applied.getDefine() == null
            ? new byte[0]
            : existing(applied.getMap()).definition().stored().bytes());
  }

  /** One change that would make the map as it is now, with no timers; null if there is no map. */
  public @Nullable MapChange describe(String name) {
    StoredMap map = maps.get(name);
    if (map == null) {
      return null;
    }
    List<Edit> edits = MapEdits.of(map.live());
    return MapChange.newBuilder()
        .setMap(name)
        .setDefine(map.definition().definition())
        .setEdits(edits)
        .build();
  }

  private void define(
      String name,
      SharedDefinition definition,
      List<Edit> edits,
      long version,
      ChangeInspector inspector) {
    if (name.isEmpty()) {
      throw new MapException("a map needs a name");
    }
    var map = new StoredMap(name, definition);
    inspector.onLayout(map.live().layout());
    StoredMap replaced = maps.get(name);
    if (replaced != null) {
      map.live().inherit(replaced.live(), inspector::onEdit);
    }
    MapDelta delta = map.live().edit(edits, version, inspector::onEdit);
    if (replaced != null) {
      replaced.erase(store);
    }
    map.storeNew(store, delta);
    maps.put(name, map);
  }

  private StoredMap existing(String name) {
    StoredMap map = maps.get(name);
    if (map == null) {
      throw new MapException("there is no map '" + name + "'; define it first");
    }
    return map;
  }
}
