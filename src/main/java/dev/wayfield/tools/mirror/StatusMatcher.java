package dev.wayfield.tools.mirror;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.kafka.KafkaUnavailableException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Matches the records of {@code map-changes} with their statuses. Either topic may be read first.
 * An accepted status names its record by the version, which is the record's offset plus one.
 */
final class StatusMatcher {
  private final Function<byte[], MapChange> unpacker;
  private final ObjLongConsumer<MapChange> accepted;

  /** The records that have no accepted status yet, by version, for each map that may exist. */
  private final Map<String, NavigableMap<Long, MapChange>> records = new HashMap<>();

  /** The accepted statuses whose records have not been read yet. */
  private final Queue<MapStatus> statuses =
      new PriorityQueue<>(Comparator.comparingLong(MapStatus::getVersion));

  private long readVersion;
  private long acceptedVersion;

  /**
   * @param unpacker decodes the joined parts of a change
   * @param accepted gets each accepted change and its version
   */
  StatusMatcher(Function<byte[], MapChange> unpacker, ObjLongConsumer<MapChange> accepted) {
    this.unpacker = unpacker;
    this.accepted = accepted;
  }

  void add(MapChange record, long version) {
    readVersion = version;
    // An edit to a map that was never defined will be refused, so it is not kept.
    if (record.getDefine() != null
        || record.getPart() != null
        || records.containsKey(record.getMap())) {
      records.computeIfAbsent(record.getMap(), map -> new TreeMap<>()).put(version, record);
    }
  }

  void add(MapStatus status) {
    if (status.getAccepted()) {
      statuses.add(status);
    }
  }

  /** Passes on the changes that are now known to be accepted, each map's in order. */
  void flush() {
    while (!statuses.isEmpty() && statuses.element().getVersion() <= readVersion) {
      MapStatus status = statuses.remove();
      match(status.getMap(), status.getVersion());
    }
  }

  private void match(String map, long version) {
    NavigableMap<Long, MapChange> waiting = records.getOrDefault(map, new TreeMap<>());
    MapChange last = waiting.get(version);
    if (last == null && version > acceptedVersion) {
      throw new KafkaUnavailableException(
          "The map change of version " + version + " was accepted, but cannot be read.", null);
    }
    if (last == null) {
      // Without transactions, a status can come twice.
      return;
    }
    acceptedVersion = Math.max(acceptedVersion, version);
    SortedMap<Long, MapChange> upToLast = waiting.headMap(version, true);
    Part part = last.getPart();
    MapChange whole = part == null ? last : join(upToLast, last.getId(), part.getCount());
    accepted.accept(whole, version);
    // Earlier whole changes were refused. Parts of other changes may still be completed.
    upToLast
        .values()
        .removeIf(
            record ->
                record.getPart() == null
                    || (part != null && Objects.equals(record.getId(), last.getId())));
    if (whole.getRemove() && waiting.isEmpty()) {
      records.remove(map);
    }
  }

  private MapChange join(SortedMap<Long, MapChange> candidates, @Nullable String id, int count) {
    SortedMap<Integer, byte[]> parts = new TreeMap<>();
    for (MapChange record : candidates.values()) {
      Part part = record.getPart();
      if (part != null && part.getCount() == count && Objects.equals(record.getId(), id)) {
        // A later part replaces that of an earlier attempt, which failed.
        parts.put(part.getIndex(), ByteParts.bytesOf(part.getBytes()));
      }
    }
    MapChange whole = unpacker.apply(ByteParts.join(parts.subMap(0, count).values()));
    whole.setId(id);
    return whole;
  }
}
