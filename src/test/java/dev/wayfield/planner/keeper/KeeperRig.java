package dev.wayfield.planner.keeper;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.journal.Partitioning;
import dev.wayfield.planner.store.MemoryStore;
import dev.wayfield.planner.store.Store;
import java.util.ArrayList;
import java.util.List;

/** A keeper for two planners that is restored from its store before every step. */
final class KeeperRig {
  final Store store = new MemoryStore();
  final List<MapStatus> statuses = new ArrayList<>();
  final List<List<Object>> journal = List.of(new ArrayList<>(), new ArrayList<>());
  Partitioning partitioning = new Partitioning(2, false);
  Limits limits = Limits.DEFAULTS;
  long now;
  private long version;

  MapKeeper keeper() {
    return new MapKeeper(
        store,
        partitioning,
        limits,
        MapKeeper.WITHOUT_REGISTRY,
        (partition, entry) -> journal.get(partition).add(entry.getBody()),
        statuses::add);
  }

  void send(MapChange... changes) {
    for (MapChange change : changes) {
      keeper().onChange(change, ++version, now);
    }
  }

  MapStatus lastStatus() {
    return statuses.get(statuses.size() - 1);
  }

  List<String> storedKeys() {
    List<String> keys = new ArrayList<>();
    store.forEach((key, value) -> keys.add(key));
    return keys;
  }
}
