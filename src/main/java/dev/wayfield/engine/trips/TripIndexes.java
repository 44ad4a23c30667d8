package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableFollowers;
import dev.wayfield.engine.tables.TableKey;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link TripIndex} for each map that has open requests. */
final class TripIndexes implements TableFollowers {
  private final Map<String, TripIndex> byMap = new HashMap<>();

  /** Null if the map has no open request. */
  @Nullable TripIndex of(String map) {
    return byMap.get(map);
  }

  void add(TrackedTrip trip) {
    byMap.computeIfAbsent(trip.map(), map -> new TripIndex()).add(trip);
  }

  void remove(TrackedTrip trip) {
    TripIndex index = requireNonNull(byMap.get(trip.map()));
    index.remove(trip);
    if (index.isEmpty()) {
      byMap.remove(trip.map());
    }
  }

  @Override
  public int count(TableKey key) {
    TripIndex index = byMap.get(key.map());
    return index == null ? 0 : index.followers(key).size();
  }

  /** With their table gone, the {@link ShortcutIndex} must find its followers. */
  @Override
  public void onEvicted(TableKey key) {
    TripIndex index = byMap.get(key.map());
    if (index != null) {
      index.followers(key).forEach(trip -> index.update(trip, true));
    }
  }
}
