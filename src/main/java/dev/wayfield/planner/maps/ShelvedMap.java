package dev.wayfield.planner.maps;

import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.Delta;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packed;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.Collection;

/**
 * A live map and its stored form: the definition, the pages that permanent edits wrote to, and the
 * overlays and goals. That is its present state, so its size does not grow with its history.
 */
final class ShelvedMap {
  static final String DEFINITIONS = "definition/";

  private static final AvroCodec<StoredEdit> EDITS = new AvroCodec<>(new StoredEdit());

  private final String name;
  private final SharedDefinition definition;
  private final LiveMap live;
  private final IntSortedSet editedPages = new IntAVLTreeSet();

  ShelvedMap(String name, SharedDefinition definition) {
    this.name = name;
    this.definition = definition;
    this.live = new LiveMap(definition.layout());
  }

  static ShelvedMap restore(String name, byte[] definition, Ledger.Contents contents) {
    var map = new ShelvedMap(name, SharedDefinition.restore(definition));
    contents
        .under(map.prefix("page"))
        .forEach(
            (key, page) -> {
              map.editedPages.add(Integer.parseInt(key));
              map.live.restorePage(Integer.parseInt(key), Packed.toInts(page));
            });
    for (byte[] bytes : contents.under(map.prefix("named")).values()) {
      StoredEdit stored = EDITS.decode(bytes);
      map.live.restoreNamed(stored.getEdit(), stored.getVersion());
    }
    return map;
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
    live.named().keySet().forEach(named -> ledger.delete(prefix("named") + named));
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
        ledger.delete(prefix("named") + named);
      } else {
        ledger.put(
            prefix("named") + named, EDITS.encode(new StoredEdit(edit.version(), edit.edit())));
      }
    }
  }

  /** With the name's length, so that no map's keys can pass for another's. */
  private String prefix(String kind) {
    return kind + "/" + name.length() + "/" + name + "/";
  }
}
