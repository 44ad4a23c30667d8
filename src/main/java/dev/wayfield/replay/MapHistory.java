package dev.wayfield.replay;

import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Words;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.CutOff;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Store;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One planner's maps as a recording goes by, and which change made each closure in them. */
final class MapHistory {
  /** A busy planner answers for a change a few entries late, never thousands of changes late. */
  private static final int CHANGES_KEPT = 2_000;

  private final Ledger ledger;
  private final MapShelf shelf;
  private final Deque<Told> recent = new ArrayDeque<>();
  private final Map<String, Authors> authorsByMap = new HashMap<>();

  private record Told(String map, @Nullable String id, long version, String words) {}

  /** Who made what is closed on one map. */
  private static final class Authors {
    final Map<String, String> ofOverlays = new HashMap<>();
    final Int2ObjectMap<String> ofWalls = new Int2ObjectOpenHashMap<>();
  }

  /** An overlay, the walls that one edit added, or the area that a request avoids. */
  static final class Closure implements CutOff.Closure {
    private final String words;
    private final int[] elements;

    Closure(String words, int[] elements) {
      this.words = words;
      this.elements = elements;
    }

    @Override
    public int[] elements() {
      return elements;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  MapHistory(Store startingState) {
    ledger = new Ledger(startingState);
    shelf = new MapShelf(ledger, ledger.load());
  }

  @Nullable LiveMap map(String name) {
    return shelf.get(name);
  }

  void apply(MapChange change, long version) {
    String name = change.getMap();
    LiveMap before = shelf.get(name);
    String words = Describe.change(change, version, overlay -> laid(before, overlay));
    recent.addFirst(new Told(name, change.getId(), version, words));
    if (recent.size() > CHANGES_KEPT) {
      recent.removeLast();
    }
    try {
      shelf.apply(change, version);
      ledger.commit();
    } catch (MapException refusedByThisRevision) {
      return;
    }
    LiveMap map = shelf.get(name);
    if (map == null) {
      authorsByMap.remove(name);
    } else {
      noteAuthor(change, Describe.label(change.getId(), version), map);
    }
  }

  /** The change that an answer gives as its cause, in words. */
  String cause(Reply reply) {
    for (Told told : recent) {
      if (told.map().equals(reply.map()) && Objects.equals(told.id(), reply.change())) {
        return told.words();
      }
    }
    return Describe.label(reply.change(), reply.mapVersion());
  }

  /** All that edits have closed on a map. */
  List<Closure> closures(String name, LiveMap map) {
    Authors authors = authorsByMap.computeIfAbsent(name, unused -> new Authors());
    List<Closure> closures = new ArrayList<>();
    map.named()
        .forEach(
            (overlay, edit) -> {
              if (edit.op() == Op.BLOCK) {
                String author =
                    authors.ofOverlays.getOrDefault(overlay, Describe.label(null, edit.version()));
                String words =
                    "%s over %s, from %s"
                        .formatted(Words.name(overlay), Words.area(edit.edit().getArea()), author);
                closures.add(new Closure(words, edit.elements()));
              }
            });
    Map<String, IntArrayList> walls = new LinkedHashMap<>();
    for (int wall : CutOff.addedWalls(map)) {
      String words = authors.ofWalls.getOrDefault(wall, "walls added before the recording starts");
      walls.computeIfAbsent(words, unused -> new IntArrayList()).add(wall);
    }
    walls.forEach((words, elements) -> closures.add(new Closure(words, elements.toIntArray())));
    return closures;
  }

  private void noteAuthor(MapChange change, String label, LiveMap map) {
    Authors authors = authorsByMap.computeIfAbsent(change.getMap(), unused -> new Authors());
    if (change.getDefine() != null) {
      authors.ofWalls.clear();
    }
    for (Edit edit : change.getEdits()) {
      if (edit.getName() != null && edit.getOp() == Op.BLOCK) {
        authors.ofOverlays.put(edit.getName(), label);
      } else if (edit.getArea() != null && edit.getOp() == Op.BLOCK) {
        String words = "the wall on " + Words.area(edit.getArea()) + ", from " + label;
        for (int element : map.layout().areas().select(edit.getArea(), Op.BLOCK, false)) {
          authors.ofWalls.put(element, words);
        }
      }
    }
    authors.ofOverlays.keySet().retainAll(map.named().keySet());
  }

  private static @Nullable Edit laid(@Nullable LiveMap map, String name) {
    CheckedEdit laid = map == null ? null : map.named().get(name);
    return laid == null ? null : laid.edit();
  }
}
