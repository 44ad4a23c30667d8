package dev.wayfield.engine.fleet;

import dev.wayfield.events.internal.StoredFleet;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** The stored form of a planner's fleets: a record for each, and one for each member. */
final class FleetStore {
  private static final String FLEETS = "fleet/";

  private static final VersionedCodec<StoredFleet> FLEET_CODEC =
      new VersionedCodec<>(new StoredFleet());

  private final BufferedStore store;

  FleetStore(BufferedStore store) {
    this.store = store;
  }

  /** By map. */
  static SortedMap<String, StoredFleet> fleets(BufferedStore.Snapshot snapshot) {
    return snapshot.under(FLEETS, FLEET_CODEC);
  }

  /** By map. */
  static Map<String, List<StoredMember>> members(BufferedStore.Snapshot snapshot) {
    return StoredMembers.in(snapshot).stream().collect(Collectors.groupingBy(StoredMember::getMap));
  }

  void put(String map, StoredFleet fleet) {
    store.put(FLEETS + map, FLEET_CODEC.encode(fleet));
  }

  void put(StoredMember member) {
    store.put(StoredMembers.keyOf(member), StoredMembers.CODEC.encode(member));
  }

  void delete(String map) {
    store.delete(FLEETS + map);
  }

  void delete(StoredMember member) {
    store.delete(StoredMembers.keyOf(member));
  }
}
