package dev.wayfield.planner.maps;

import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.Delta;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;
import dev.wayfield.planner.store.Versioned;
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
final class ShelvedMap {
  static final String DEFINITIONS = "definition/";

  private static final VersionedCodec<StoredEdit> EDITS = new VersionedCodec<>(new StoredEdit());

  private final String name;
  private final SharedDefinition definition;
  private final LiveMap live;

  /** These list what is stored. The live map may differ after an edit that ran out of memory. */
  private final IntSortedSet editedPages = new IntAVLTreeSet();

  private final SortedSet<String> storedNames = new TreeSet<>();

  ShelvedMap(String name, SharedDefinition definition) {
    this.name = name;
    this.definition = definition;
    this.live = new LiveMap(definition.layout());
  }

  static ShelvedMap restore(String name, Versioned definition, Ledger.Contents contents) {
    var map = new ShelvedMap(name, SharedDefinition.restore(definition));
    contents
        .under(map.prefix("page"))
        .forEach(
            (key, page) -> {
              map.editedPages.add(Integer.parseInt(key));
              map.live.restorePage(Integer.parseInt(key), Packed.toInts(page));
            });
    for (StoredEdit stored : contents.under(map.prefix("named"), EDITS).values()) {
      map.live.restoreNamed(stored.getEdit(), stored.getVersion());
    }
    map.storedNames.addAll(map.live.named().keySet());
    return map;
  }

  /** The keys under which a map is stored. It reads no value. */
  static List<String> keys(String name, Ledger.Contents contents) {
    List<String> keys = new ArrayList<>(List.of(DEFINITIONS + name));
    for (String prefix : List.of(prefix("page", name), prefix("named", name))) {
      contents.sharedUnder(prefix).keySet().forEach(rest -> keys.add(prefix + rest));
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
  void storeNew(Ledger ledger, Delta delta) {
    ledger.put(DEFINITIONS + name, definition.stored());
    storePages(ledger, delta);
    storeNamed(ledger, live.named().keySet());
  }

  void store(Ledger ledger, Delta delta) {
    storePages(ledger, delta);
    storeNamed(ledger, delta.names());
  }

  void erase(Ledger ledger) {
    ledger.delete(DEFINITIONS + name);
    editedPages.forEach((int page) -> ledger.delete(prefix("page") + page));
    storedNames.forEach(named -> ledger.delete(prefix("named") + named));
  }

  private void storePages(Ledger ledger, Delta delta) {
    for (int page : delta.pages()) {
      editedPages.add(page);
      ledger.put(prefix("page") + page, Packed.ofInts(live.page(page)));
    }
  }

  private void storeNamed(Ledger ledger, Collection<String> names) {
    for (String named : names) {
      CheckedEdit edit = live.named().get(named);
      if (edit == null) {
        storedNames.remove(named);
        ledger.delete(prefix("named") + named);
      } else {
        storedNames.add(named);
        ledger.put(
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
