package dev.wayfield.engine.maps;

import dev.wayfield.events.internal.StoredEdit;
import dev.wayfield.events.internal.StoredProfiles;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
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
 * A live map and its stored form: the definition, the pages that permanent edits wrote to, the
 * overlays and goals, and the profiles. That is its present state, so its size does not grow with
 * its history.
 */
final class StoredMap {
  static final String DEFINITIONS = "definition/";
  private static final String PROFILES = "profiles/";
  static final String COPY = "frozen/";
  private static final VersionedCodec<StoredProfiles> PROFILES_CODEC =
      new VersionedCodec<>(new StoredProfiles());

  private static final VersionedCodec<StoredEdit> EDITS = new VersionedCodec<>(new StoredEdit());

  /** Starts each of its keys. */
  private final String namespace;

  private final String name;
  private final SharedDefinition definition;
  private final MapViews live;

  /** These list what is stored. The live map may differ after an edit that ran out of memory. */
  private final IntSortedSet editedPages = new IntAVLTreeSet();

  private final SortedSet<String> storedNames = new TreeSet<>();

  StoredMap(String name, SharedDefinition definition, MapViews live) {
    this("", name, definition, live);
  }

  private StoredMap(String namespace, String name, SharedDefinition definition, MapViews live) {
    this.namespace = namespace;
    this.name = name;
    this.definition = definition;
    this.live = live;
  }

  static StoredMap restore(
      String name, VersionedBytes bytes, BufferedStore.Snapshot snapshot, NetworkBudget networks) {
    SharedDefinition definition = SharedDefinition.restore(bytes);
    return new StoredMap(name, definition, new MapViews(definition.layout(), networks))
        .load(snapshot);
  }

  /**
   * Stores the map's present state apart from it, for {@link #restoreCopy}, and returns that copy.
   */
  StoredMap storeCopy(BufferedStore store) {
    var written = new MemoryStore();
    var buffer = new BufferedStore(written);
    for (BufferedStore each : List.of(store, buffer)) {
      new StoredMap(COPY, name, definition, live).storeEdits(each, editedPages.toIntArray());
    }
    buffer.commit();
    return restoreCopy(buffer.load());
  }

  /** The copy of an earlier state. It shares this map's definition. */
  StoredMap restoreCopy(BufferedStore.Snapshot snapshot) {
    return new StoredMap(
            COPY, name, definition, new MapViews(definition.layout(), new NetworkBudget()))
        .load(snapshot);
  }

  private StoredMap load(BufferedStore.Snapshot snapshot) {
    StoredProfiles profiles = snapshot.get(profilesKey(), PROFILES_CODEC);
    if (profiles != null) {
      live.restoreProfiles(
          definition.profiles(Profiles.NONE, profiles.getProfiles()), profiles.getViews());
    }
    snapshot
        .under(prefix("page"))
        .forEach(
            (key, page) -> {
              editedPages.add(Integer.parseInt(key));
              live.restorePage(Integer.parseInt(key), PackedNumbers.toInts(page));
            });
    live.restoreNamed(List.copyOf(snapshot.under(prefix("named"), EDITS).values()));
    storedNames.addAll(live.named().keySet());
    return this;
  }

  /** The keys under which a map is stored. It reads no value. */
  static List<String> keys(String name, BufferedStore.Snapshot snapshot) {
    List<String> keys = new ArrayList<>(List.of(DEFINITIONS + name, PROFILES + name));
    for (String prefix : List.of(prefix("page", name), prefix("named", name))) {
      snapshot.sharedUnder(prefix).keySet().forEach(rest -> keys.add(prefix + rest));
    }
    return keys;
  }

  MapViews live() {
    return live;
  }

  SharedDefinition definition() {
    return definition;
  }

  /** Stores a new map, to which only {@code update} and inherited overlays have been applied. */
  void storeNew(BufferedStore store, MapUpdate update) {
    store.put(DEFINITIONS + name, definition.stored());
    storeEdits(store, update.pages());
  }

  private void storeEdits(BufferedStore store, int[] pages) {
    storePages(store, pages);
    storeNamed(store, live.named().keySet());
    if (hasProfiles()) {
      storeProfiles(store);
    }
  }

  void store(BufferedStore store, MapUpdate update) {
    storePages(store, update.pages());
    storeNamed(store, update.names());
    if (update.movedProfiles() || !update.profilesBefore().equals(live.profiles())) {
      storeProfiles(store);
    }
  }

  void erase(BufferedStore store) {
    live.discard();
    if (namespace.isEmpty()) {
      store.delete(DEFINITIONS + name);
    }
    if (hasProfiles()) {
      store.delete(profilesKey());
    }
    editedPages.forEach((int page) -> store.delete(prefix("page") + page));
    storedNames.forEach(named -> store.delete(prefix("named") + named));
  }

  private boolean hasProfiles() {
    return !live.profiles().names().isEmpty();
  }

  private void storeProfiles(BufferedStore store) {
    var stored = new StoredProfiles(List.copyOf(live.profiles().all()), live.viewIds());
    store.put(profilesKey(), PROFILES_CODEC.encode(stored));
  }

  private void storePages(BufferedStore store, int[] pages) {
    for (int page : pages) {
      int[] contents = live.seenBy(null).page(page);
      if (contents.length == 0) {
        editedPages.remove(page);
        store.delete(prefix("page") + page);
      } else {
        editedPages.add(page);
        store.put(prefix("page") + page, PackedNumbers.ofInts(contents));
      }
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

  private String profilesKey() {
    return namespace + PROFILES + name;
  }

  private String prefix(String kind) {
    return namespace + prefix(kind, name);
  }

  /**
   * The name's length keeps the keys of different maps apart, whatever characters their names hold.
   */
  private static String prefix(String kind, String name) {
    return kind + "/" + name.length() + "/" + name + "/";
  }
}
