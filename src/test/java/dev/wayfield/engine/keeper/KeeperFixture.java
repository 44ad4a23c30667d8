package dev.wayfield.engine.keeper;

import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.util.ArrayList;
import java.util.List;

/** A keeper for two planners that is restored from its store before every step. */
final class KeeperFixture {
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
