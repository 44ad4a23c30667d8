package dev.wayfield.engine.maps;

import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.PackedNumbers;
import dev.wayfield.state.VersionedBytes;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A live map and its stored form: the definition, the pages that permanent edits wrote to, and the
 * overlays and goals. That is its present state, so its size does not grow with its history.
 */
final class StoredMap {
  static final String DEFINITIONS = "definition/";

  private static final VersionedCodec<StoredEdit> EDITS = new VersionedCodec<>(new StoredEdit());

  private final String name;
  private final SharedDefinition definition;
  private final LiveMap live;

  /** These list what is stored. The live map may differ after an edit that ran out of memory. */
  private final IntSortedSet editedPages = new IntAVLTreeSet();

  private final SortedSet<String> storedNames = new TreeSet<>();

  StoredMap(String name, SharedDefinition definition) {
    this.name = name;
    this.definition = definition;
    this.live = new LiveMap(definition.layout());
  }

  static StoredMap restore(
      String name, VersionedBytes definition, BufferedStore.Snapshot snapshot) {
    var map = new StoredMap(name, SharedDefinition.restore(definition));
    snapshot
        .under(map.prefix("page"))
        .forEach(
            (key, page) -> {
              map.editedPages.add(Integer.parseInt(key));
              map.live.restorePage(Integer.parseInt(key), PackedNumbers.toInts(page));
            });
    for (StoredEdit stored : snapshot.under(map.prefix("named"), EDITS).values()) {
      map.live.restoreNamed(stored.getEdit(), stored.getVersion());
    }
    map.storedNames.addAll(map.live.named().keySet());
    return map;
  }

  /** The keys under which a map is stored. It reads no value. */
  static List<String> keys(String name, BufferedStore.Snapshot snapshot) {
    List<String> keys = new ArrayList<>(List.of(DEFINITIONS + name));
    for (String prefix : List.of(prefix("page", name), prefix("named", name))) {
      snapshot.sharedUnder(prefix).keySet().forEach(rest -> keys.add(prefix + rest));
    }
    return keys;
  }

  LiveMap live() {
    return live;
  }

  SharedDefinition definition() {
    return definition;
  }

  /** Stores a new map, to which only {@code delta} and inherited overlays have been applied. */
  void storeNew(BufferedStore store, MapDelta delta) {
    store.put(DEFINITIONS + name, definition.stored());
    storePages(store, delta);
    storeNamed(store, live.named().keySet());
  }

  void store(BufferedStore store, MapDelta delta) {
    storePages(store, delta);
    storeNamed(store, delta.names());
  }

  void erase(BufferedStore store) {
    store.delete(DEFINITIONS + name);
    editedPages.forEach((int page) -> store.delete(prefix("page") + page));
    storedNames.forEach(named -> store.delete(prefix("named") + named));
  }

  private void storePages(BufferedStore store, MapDelta delta) {
    for (int page : delta.pages()) {
      editedPages.add(page);
      store.put(prefix("page") + page, PackedNumbers.ofInts(live.page(page)));
    }
  }

  private void storeNamed(BufferedStore store, Collection<String> names) {
    for (String named : names) {
      ResolvedEdit edit = live.named().get(named);
      if (edit == null) {
        storedNames.remove(named);
        store.delete(prefix("named") + named);
      } else {
        storedNames.add(named);
        store.put(
            prefix("named") + named, EDITS.encode(new StoredEdit(edit.version(), edit.edit())));
      }
    }
  }

  private String prefix(String kind) {
    return prefix(kind, name);
  }

  /**
   * The name's length keeps the keys of different maps apart, whatever characters their names hold.
   */
  private static String prefix(String kind, String name) {
    return kind + "/" + name.length() + "/" + name + "/";
  }
}
