package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.replay.playback.LruMap;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.tools.mirror.MapListing;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The viewer's own copy of every map, as it is and as it was before its last change. A table
 * depends only on the map, so comparing the two shows what a planner repaired.
 */
final class MapCache {
  private static final int MAX_TIMED_CHANGES = 10_000;

  /**
   * What the viewer lists for one map.
   *
   * @param terrainVersion the version of its last change that was not just to overlays and goals
   * @param floors empty unless it has several
   */
  record Summary(
      String name,
      String kind,
      long version,
      long terrainVersion,
      List<String> floors,
      List<String> profiles,
      @Nullable String defaultProfile) {}

  /**
   * One map, as requests that name a profile, or none, see it. It is valid only during {@link
   * #read}.
   *
   * @param named the overlays and goals of all profiles
   */
  record CachedMap(
      Summary summary,
      @Nullable String profile,
      LiveMap now,
      LiveMap before,
      Collection<ResolvedEdit> named,
      @Nullable String lastChange,
      Map<Long, Long> changeTimes) {
    /**
     * When an overlay's time is up. Null if it has no timer, or it is not known when it was laid.
     */
    @Nullable Long expiresAt(ResolvedEdit overlay) {
      Long laidAt = changeTimes.get(overlay.version());
      long ttlMs = overlay.edit().getTtlMs();
      return laidAt == null || ttlMs == 0
          ? null
          : laidAt + Math.min(ttlMs, Long.MAX_VALUE - laidAt);
    }
  }

  private record LastChange(MapChange change, long version) {}

  private final BufferedStore store = new BufferedStore(new MemoryStore());
  private final MapRepository now;
  private final MapRepository before;

  /** For each map, the change that {@link #before} still lacks. */
  private final Map<String, LastChange> lastChanges = new HashMap<>();

  /** When each change that started a timer was made, by version. */
  private final Map<Long, Long> changeTimes = new LruMap<>(MAX_TIMED_CHANGES);

  /** Read with no lock, so that frames need not wait for a table. */
  private final Map<String, Summary> summaries = new ConcurrentSkipListMap<>();

  MapCache() {
    this(BufferedStore.Snapshot.EMPTY);
  }

  /** Starts from a snapshot, in which no map has a last change. */
  MapCache(BufferedStore.Snapshot snapshot) {
    now = new MapRepository(store, snapshot);
    before = new MapRepository(store, snapshot);
    now.names().forEach(name -> summarise(name, false));
  }

  synchronized long version(String name) {
    return now.version(name);
  }

  /**
   * Applies an accepted change.
   *
   * @param time when it was made, if that is known
   * @throws MapException if it does not apply to the map as it is known here
   */
  synchronized void apply(MapChange change, long version, @Nullable Long time) {
    if (time != null && change.getEdits().stream().anyMatch(edit -> edit.getTtlMs() > 0)) {
      changeTimes.put(version, time);
    }
    String name = change.getMap();
    boolean wasCut = isCut(name);
    now.apply(change, version);
    LastChange previous = lastChanges.remove(name);
    if (previous != null) {
      before.apply(previous.change, previous.version);
    }
    boolean editsOnly = change.getDefine() == null && !change.getRemove();
    if (editsOnly) {
      lastChanges.put(name, new LastChange(change, version));
    } else {
      before.apply(change, version);
    }
    boolean namedOnly = change.getEdits().stream().allMatch(edit -> edit.getName() != null);
    summarise(name, editsOnly && namedOnly && !wasCut && !isCut(name));
  }

  /** The page draws the pieces of a cut mesh, and overlays change those. */
  private boolean isCut(String name) {
    MapViews map = now.views(name);
    return map != null && map.views().stream().anyMatch(view -> view.cut().isCut());
  }

  /** Copies a planner's map, given a change that rebuilds it and its version. */
  synchronized void adopt(MapChange change, MapViews original, long version) {
    String name = change.getMap();
    for (MapRepository repository : List.of(now, before)) {
      repository.apply(change, version);
      // An expiry names the version that laid its overlay.
      Objects.requireNonNull(repository.views(name))
          .restoreNamed(
              original.named().values().stream()
                  .map(overlay -> new StoredEdit(overlay.version(), overlay.edit()))
                  .toList());
    }
    summarise(name, false);
  }

  private void summarise(String name, boolean sameTerrain) {
    store.commit();
    LiveMap map = now.get(name);
    if (map == null) {
      summaries.remove(name);
      return;
    }
    long version = now.version(name);
    Summary old = summaries.get(name);
    long terrainVersion = sameTerrain && old != null ? old.terrainVersion : version;
    summaries.put(
        name,
        new Summary(
            name,
            map.layout().kind(),
            version,
            terrainVersion,
            map.layout().hasSeveralFloors() ? map.layout().floors() : List.of(),
            List.copyOf(map.profiles().names()),
            map.profiles().defaultName()));
  }

  synchronized List<ObjectNode> listing() {
    return now.names().stream().map(name -> MapListing.of(name, now)).toList();
  }

  List<Summary> summaries() {
    return List.copyOf(summaries.values());
  }

  /**
   * Applies {@code reader} to a map; null if there is no such map.
   *
   * @throws MapException if it has no such profile
   */
  synchronized <T> @Nullable T read(
      String name, @Nullable String profile, Function<CachedMap, @Nullable T> reader) {
    Summary summary = summaries.get(name);
    if (summary == null) {
      return null;
    }
    LastChange last = lastChanges.get(name);
    MapViews views = Objects.requireNonNull(now.views(name));
    String seer = views.profiles().agent(profile, 0).profile();
    return reader.apply(
        new CachedMap(
            summary,
            seer,
            views.seenBy(seer),
            Objects.requireNonNull(before.get(name, seer)),
            views.named().values(),
            last == null ? null : last.change.getId(),
            changeTimes));
  }
}
