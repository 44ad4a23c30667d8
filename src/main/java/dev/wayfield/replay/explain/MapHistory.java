package dev.wayfield.replay.explain;

import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.BlockingClosures;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.replay.playback.EventDescriptions;
import dev.wayfield.replay.playback.RecordedAnswer;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Store;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One planner's maps while a recording is read, and which change made each closure in them. */
final class MapHistory {
  /** How many recent changes are kept, since a busy planner may push their answers late. */
  private static final int CHANGES_KEPT = 2_000;

  private static final int LIFTED_LINKS_KEPT = 100;

  private final BufferedStore store;
  private final MapRepository maps;
  private final Deque<DescribedChange> recent = new ArrayDeque<>();
  private final Map<String, Origins> originsByMap = new HashMap<>();

  private record DescribedChange(
      String map, @Nullable String id, long version, String description) {}

  /** The change that made each closure of one map, in words. */
  private static final class Origins {
    final Map<String, String> ofOverlays = new HashMap<>();

    /** Oldest first. They are kept as areas, since the nodes of a cut mesh change. */
    final Map<Area, String> ofWalls = new LinkedHashMap<>();

    /** The links that are gone, by name, oldest first. */
    final Map<String, Closure> liftedLinks = new LinkedHashMap<>();
  }

  /**
   * An overlay, a lifted link, the walls that one edit added, or the area that a request avoids.
   */
  static final class Closure implements BlockingClosures.Closure {
    private final String description;
    private final int[] elements;
    private final @Nullable ResolvedEdit overlay;

    Closure(String description, int[] elements) {
      this.description = description;
      this.elements = elements;
      this.overlay = null;
    }

    Closure(String description, ResolvedEdit overlay) {
      this.description = description;
      this.elements = overlay.elements();
      this.overlay = overlay;
    }

    @Override
    public @Nullable ResolvedEdit overlay() {
      return overlay;
    }

    @Override
    public int[] elements() {
      return elements;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  MapHistory(Store startingState) {
    store = new BufferedStore(startingState);
    maps = new MapRepository(store, store.load());
  }

  /** As requests that name this profile, or none, see it. */
  @Nullable LiveMap map(String name, @Nullable String profile) {
    return maps.get(name, profile);
  }

  void apply(MapChange change, long version) {
    String name = change.getMap();
    MapViews before = maps.views(name);
    List<ResolvedEdit> links =
        change.getEdits().stream()
            .map(edit -> named(before, edit.getName()))
            .filter(edit -> edit != null && edit.op() == Op.LINK)
            .toList();
    String description =
        EventDescriptions.change(change, version, overlay -> existing(before, overlay));
    recent.addFirst(new DescribedChange(name, change.getId(), version, description));
    if (recent.size() > CHANGES_KEPT) {
      recent.removeLast();
    }
    try {
      maps.apply(change, version);
      store.commit();
    } catch (MapException refusedByThisRevision) {
      return;
    }
    MapViews map = maps.views(name);
    if (map == null) {
      originsByMap.remove(name);
    } else {
      String label = EventDescriptions.label(change.getId(), version);
      recordOrigins(change, label, map);
      recordLiftedLinks(change, label, map, links);
    }
  }

  /** The change that an answer gives as its cause, in words. */
  String cause(RecordedAnswer answer) {
    for (DescribedChange described : recent) {
      if (described.map().equals(answer.map()) && Objects.equals(described.id(), answer.change())) {
        return described.description();
      }
    }
    return EventDescriptions.label(answer.change(), answer.mapVersion());
  }

  /** All that edits have closed on a map. */
  List<Closure> closures(String name, LiveMap map, @Nullable String profile) {
    Origins origins = originsByMap.computeIfAbsent(name, unused -> new Origins());
    List<Closure> closures = new ArrayList<>();
    map.named()
        .forEach(
            (overlay, edit) -> {
              if (edit.op() == Op.BLOCK || edit.op() == Op.ONE_WAY) {
                String origin =
                    origins.ofOverlays.getOrDefault(
                        overlay, EventDescriptions.label(null, edit.version()));
                String description =
                    "%s over %s%s, from %s"
                        .formatted(
                            Descriptions.name(overlay),
                            Descriptions.area(edit.edit().getArea()),
                            Descriptions.audienceOf(edit.edit()),
                            origin);
                closures.add(
                    edit.op() == Op.BLOCK
                        ? new Closure(description, edit.elements())
                        : new Closure("the one-way area " + description, edit));
              }
            });
    origins.liftedLinks.values().stream()
        .filter(link -> Objects.requireNonNull(link.overlay).audience().includes(profile))
        .forEach(closures::add);
    Int2ObjectMap<String> ofElements = new Int2ObjectOpenHashMap<>();
    origins.ofWalls.forEach(
        (area, origin) ->
            Arrays.stream(map.elementsIn(area))
                .forEach(element -> ofElements.put(element, origin)));
    Map<String, IntArrayList> walls = new LinkedHashMap<>();
    for (int wall : BlockingClosures.addedWalls(map)) {
      String description = ofElements.getOrDefault(wall, "walls added before the recording starts");
      walls.computeIfAbsent(description, unused -> new IntArrayList()).add(wall);
    }
    walls.forEach(
        (description, elements) -> closures.add(new Closure(description, elements.toIntArray())));
    return closures;
  }

  private void recordOrigins(MapChange change, String label, MapViews map) {
    Origins origins = originsByMap.computeIfAbsent(change.getMap(), unused -> new Origins());
    if (change.getDefine() != null) {
      origins.ofWalls.clear();
    }
    for (Edit edit : change.getEdits()) {
      if (edit.getName() != null && (edit.getOp() == Op.BLOCK || edit.getOp() == Op.ONE_WAY)) {
        origins.ofOverlays.put(edit.getName(), label);
      } else if (edit.getArea() != null && edit.getOp() == Op.BLOCK) {
        String description = "the wall on " + Descriptions.area(edit.getArea()) + ", from " + label;
        origins.ofWalls.remove(edit.getArea());
        origins.ofWalls.put(edit.getArea(), description);
      }
    }
    origins.ofOverlays.keySet().retainAll(map.named().keySet());
  }

  /** {@code links} are those that the change named, as they were before it. */
  private void recordLiftedLinks(
      MapChange change, String label, MapViews map, List<ResolvedEdit> links) {
    Map<String, Closure> lifted =
        Objects.requireNonNull(originsByMap.get(change.getMap())).liftedLinks;
    for (ResolvedEdit link : links) {
      String description =
          "the loss of the link %s, %s, to %s"
              .formatted(Descriptions.name(link.name()), Descriptions.site(link.edit()), label);
      lifted.put(Objects.requireNonNull(link.name()), new Closure(description, link));
    }
    // A new definition numbers the nodes anew.
    lifted.keySet().removeIf(name -> change.getDefine() != null || map.named().containsKey(name));
    while (lifted.size() > LIFTED_LINKS_KEPT) {
      lifted.remove(lifted.keySet().iterator().next());
    }
  }

  private static @Nullable ResolvedEdit named(@Nullable MapViews map, @Nullable String name) {
    return map == null || name == null ? null : map.named().get(name);
  }

  private static @Nullable Edit existing(@Nullable MapViews map, String name) {
    ResolvedEdit existing = named(map, name);
    return existing == null ? null : existing.edit();
  }
}
