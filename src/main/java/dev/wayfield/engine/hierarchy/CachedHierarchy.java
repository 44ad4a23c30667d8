package dev.wayfield.engine.hierarchy;

import dev.wayfield.events.internal.HierarchyStanding;
import dev.wayfield.events.internal.StoredHierarchy;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Profile;
import dev.wayfield.routing.hierarchy.ContractionHierarchy;
import dev.wayfield.routing.hierarchy.CustomizedHierarchy;
import dev.wayfield.state.BufferedStore;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A network that has a hierarchy or is earning one: its stored state, and the weights once made.
 */
final class CachedHierarchy {
  private static final String PREFIX = "hierarchy/";
  private static final VersionedCodec<StoredHierarchy> CODEC =
      new VersionedCodec<>(new StoredHierarchy());

  final HierarchyKey key;
  final String storeKey;
  private final BufferedStore store;
  private final StoredHierarchy state;
  private @Nullable CustomizedHierarchy customized;

  private CachedHierarchy(BufferedStore store, StoredHierarchy state) {
    this.store = store;
    this.state = state;
    var profile =
        new Profile(state.getSize(), state.getAccess(), state.getTopSpeed(), state.getOwnSpeed());
    key = new HierarchyKey(state.getMap(), state.getView(), profile);
    storeKey =
        PREFIX
            + String.join(
                "/",
                String.valueOf(key.view()),
                String.valueOf(profile.size()),
                String.valueOf(profile.access()),
                Double.toHexString(profile.topSpeed()),
                Double.toHexString(profile.ownSpeed()),
                key.map());
  }

  /** One that is not stored until it has earned something. */
  CachedHierarchy(BufferedStore store, HierarchyKey key) {
    this(
        store,
        new StoredHierarchy(
            key.map(),
            key.view(),
            key.profile().size(),
            key.profile().access(),
            key.profile().topSpeed(),
            key.profile().ownSpeed(),
            HierarchyStanding.EARNING,
            0L,
            false));
  }

  static List<CachedHierarchy> restoreAll(BufferedStore store, BufferedStore.Snapshot snapshot) {
    return snapshot.under(PREFIX, CODEC).values().stream()
        .map(state -> new CachedHierarchy(store, state))
        .toList();
  }

  boolean is(HierarchyStanding standing) {
    return state.getStanding() == standing;
  }

  /** Adds the work of a search. It is due once that comes to {@code price}. */
  void earn(long work, long price) {
    state.setWork(state.getWork() + work);
    state.setStanding(state.getWork() < price ? HierarchyStanding.EARNING : HierarchyStanding.DUE);
    store();
  }

  void hold() {
    state.setStanding(HierarchyStanding.HELD);
    setUsed(true);
  }

  boolean isUsed() {
    return state.getUsed();
  }

  void setUsed(boolean used) {
    if (used != state.getUsed()) {
      state.setUsed(used);
      store();
    }
  }

  CustomizedHierarchy customized(Supplier<ContractionHierarchy> shape) {
    if (customized == null) {
      customized = new CustomizedHierarchy(shape.get());
    }
    return customized;
  }

  void erase() {
    store.delete(storeKey);
  }

  private void store() {
    store.put(storeKey, CODEC.encode(state));
  }
}
