package dev.wayfield.mirror;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the records of {@code map-changes} with their statuses. Either topic may be read first. An
 * accepted status names its record by the version, which is the record's offset plus one.
 */
final class Verdicts {
  private final Function<List<Part>, MapChange> joiner;

  /** The records that await a status, by map and version. */
  private final Map<String, TreeMap<Long, MapChange>> records = new HashMap<>();

  /** The statuses that await a record. Only those of one map have an order. */
  private final Map<String, Deque<MapStatus>> statuses = new LinkedHashMap<>();

  private long readVersion;

  Verdicts(Function<List<Part>, MapChange> joiner) {
    this.joiner = joiner;
  }

  void add(MapChange record, long version) {
    readVersion = version;
    // An edit to a map that nobody has tried to define is sure to be refused.
    if (record.getDefine() != null
        || record.getPart() != null
        || records.containsKey(record.getMap())) {
      records.computeIfAbsent(record.getMap(), map -> new TreeMap<>()).put(version, record);
    }
  }

  void add(MapStatus status) {
    if (status.getAccepted()) {
      statuses.computeIfAbsent(status.getMap(), map -> new ArrayDeque<>()).add(status);
    }
  }

  /** The changes that are newly known to be accepted, each map's in order. */
  List<AcceptedChange> drain() {
    List<AcceptedChange> accepted = new ArrayList<>();
    statuses.forEach(
        (map, queue) -> {
          TreeMap<Long, MapChange> waiting = records.computeIfAbsent(map, key -> new TreeMap<>());
          while (!queue.isEmpty() && queue.element().getVersion() <= readVersion) {
            settle(queue.remove(), waiting, accepted);
          }
        });
    statuses.values().removeIf(Deque::isEmpty);
    return accepted;
  }

  private void settle(
      MapStatus status, NavigableMap<Long, MapChange> waiting, List<AcceptedChange> accepted) {
    MapChange last = waiting.get(status.getVersion());
    if (last == null) {
      // Without transactions, a status can come twice.
      return;
    }
    SortedMap<Long, MapChange> upToIt = waiting.headMap(status.getVersion(), true);
    Part part = last.getPart();
    MapChange whole = part == null ? last : join(upToIt, last.getId(), part.getCount());
    accepted.add(new AcceptedChange(whole, status.getVersion()));
    // What came before and is whole was refused. Parts of other changes may yet be completed.
    upToIt
        .values()
        .removeIf(
            record ->
                record.getPart() == null
                    || (part != null && Objects.equals(record.getId(), last.getId())));
  }

  private MapChange join(SortedMap<Long, MapChange> candidates, @Nullable String id, int count) {
    SortedMap<Integer, Part> parts = new TreeMap<>();
    for (MapChange record : candidates.values()) {
      Part part = record.getPart();
      if (part != null && part.getCount() == count && Objects.equals(record.getId(), id)) {
        // The parts of an attempt that failed give way to those of the one that was accepted.
        parts.put(part.getIndex(), part);
      }
    }
    MapChange whole = joiner.apply(List.copyOf(parts.subMap(0, count).values()));
    whole.setId(id);
    return whole;
  }
}
