package dev.wayfield.engine.maps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.engine.journal.InternalFault;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.state.BufferedStore;
import java.util.ArrayList;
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
  private static final String FROZEN = StoredMap.COPY + "name";

  private final BufferedStore store;
  private final SortedMap<String, StoredMap> maps = new TreeMap<>();

  /** The stored keys of each map that could not be loaded. */
  private final Map<String, List<String>> unloaded = new HashMap<>();

  private final Set<String> lost;
  private final MapVersions versions;
  private final NetworkBudget networks = new NetworkBudget();
  private final List<String> unloadedFrozen = new ArrayList<>();
  private @Nullable StoredMap frozen;

  public MapRepository(BufferedStore store, BufferedStore.Snapshot snapshot) {
    this.store = store;
    lost = new HashSet<>(snapshot.under(LOST).keySet());
    for (var stored : snapshot.sharedUnder(StoredMap.DEFINITIONS).entrySet()) {
      String name = stored.getKey();
      try {
        maps.put(
            name,
            StoredMap.restore(name, BufferedStore.unwrap(stored.getValue()), snapshot, networks));
      } catch (OutOfMemoryError e) {
        InternalFault.report(MapRepository.class, e);
        unloaded.put(name, StoredMap.keys(name, snapshot));
      }
    }
    versions = new MapVersions(store, snapshot, name -> maps.containsKey(name) || hasFailed(name));
    byte[] frozenName = snapshot.get(FROZEN);
    if (frozenName != null) {
      restoreFrozen(maps.get(new String(frozenName, UTF_8)), snapshot);
    }
  }

  /**
   * With no room for it or its map, the copy is left out, and is still erased when it is dropped.
   */
  private void restoreFrozen(@Nullable StoredMap original, BufferedStore.Snapshot snapshot) {
    try {
      frozen = original == null ? null : original.restoreCopy(snapshot);
    } catch (OutOfMemoryError e) {
      InternalFault.report(MapRepository.class, e);
    }
    if (frozen == null) {
      snapshot
          .sharedUnder(StoredMap.COPY)
          .keySet()
          .forEach(rest -> unloadedFrozen.add(StoredMap.COPY + rest));
    }
  }

  /**
   * Keeps a copy of a map as it is now, which edits leave alone. There is one such copy at most,
   * and it must be {@linkplain #thaw dropped} before its map is replaced or removed.
   */
  public void freeze(String name) {
    thaw();
    frozen = existing(name).storeCopy(store);
    store.put(FROZEN, name.getBytes(UTF_8));
  }

  public @Nullable MapViews frozen() {
    return frozen == null ? null : frozen.live();
  }

  /** Drops the frozen copy, if there is one. */
  public void thaw() {
    unloadedFrozen.forEach(store::delete);
    unloadedFrozen.clear();
    if (frozen != null) {
      frozen.erase(store);
      store.delete(FROZEN);
      frozen = null;
    }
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
  public @Nullable MapViews views(String name) {
    StoredMap map = maps.get(name);
    return map == null ? null : map.live();
  }

  /** Likewise, the map as requests that name this profile see it. */
  public @Nullable LiveMap get(String name, @Nullable String profile) {
    MapViews map = views(name);
    return map == null ? null : map.seenBy(profile);
  }

  /** Likewise for requests that name none. */
  public @Nullable LiveMap get(String name) {
    return get(name, null);
  }

  /** The budget that the networks of all its maps share. */
  public NetworkBudget networks() {
    return networks;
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
  public @Nullable MapUpdate apply(MapChange change, long version) {
    return apply(JournalChange.of(change), version, ChangeInspector.NONE);
  }

  /** Applies a whole change unless {@code inspector} refuses it. */
  public @Nullable MapUpdate apply(
      JournalChange accepted, long version, ChangeInspector inspector) {
    MapChange change = accepted.outline();
    String name = change.getMap();
    if (change.getRemove()
        && (change.getDefine() != null
            || !change.getEdits().isEmpty()
            || !change.getProfiles().isEmpty())) {
      throw new MapException(
          "remove stands alone: send define, profiles and edits in another change");
    }
    MapUpdate update = null;
    if (change.getRemove()) {
      if (!hasFailed(name)) {
        existing(name);
      }
      erase(name);
    } else if (unloaded.containsKey(name)) {
      throw new OutOfMemoryError(noRoomFor(name));
    } else if (!lost.contains(name)) {
      update = defineOrEdit(accepted, version, inspector);
    }
    versions.set(name, version, change.getRemove());
    return update;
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

  private @Nullable MapUpdate defineOrEdit(
      JournalChange accepted, long version, ChangeInspector inspector) {
    MapChange change = accepted.outline();
    SharedDefinition definition = accepted.definition();
    if (definition != null) {
      define(change, definition, version, inspector);
      return null;
    }
    StoredMap map = existing(change.getMap());
    MapUpdate update = map.live().edit(change.getProfiles(), change.getEdits(), version, inspector);
    map.store(store, update);
    return update;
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
        .setProfiles(List.copyOf(map.live().profiles().all()))
        .setEdits(edits)
        .build();
  }

  private void define(
      MapChange change, SharedDefinition definition, long version, ChangeInspector inspector) {
    String name = change.getMap();
    if (name.isEmpty()) {
      throw new MapException("a map needs a name");
    }
    inspector.onLayout(definition.layout());
    StoredMap replaced = maps.get(name);
    Profiles inherited = replaced == null ? Profiles.NONE : replaced.live().profiles();
    Profiles profiles = definition.profiles(inherited, change.getProfiles());
    var map = new StoredMap(name, definition, MapViews.of(definition.layout(), profiles, networks));
    if (replaced != null) {
      map.live().inherit(replaced.live(), inspector);
    }
    map.live().layDefined(version, inspector);
    MapUpdate update = map.live().edit(List.of(), change.getEdits(), version, inspector);
    if (replaced != null) {
      replaced.erase(store);
    }
    map.storeNew(store, update);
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
