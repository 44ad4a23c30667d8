package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.edit.LiveMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.quadtree.Quadtree;

/**
 * The trips that an edit can affect away from their routes, by their {@link Surroundings}: those
 * with no route, or a partial or snapped one. They are indexed when an edit next asks.
 */
final class PlaceIndex {
  private final Set<TrackedTrip> unindexed = new ObjectOpenHashSet<>();
  private final Map<TrackedTrip, Surroundings> indexed = new HashMap<>();
  private final Map<Envelope, Set<TrackedTrip>> byBox = new HashMap<>();
  private final Quadtree boxes = new Quadtree();
  private final Set<TrackedTrip> helpedByJoins = new ObjectOpenHashSet<>();
  private final Set<TrackedTrip> helpedByOpenings = new ObjectOpenHashSet<>();

  /** Follows a change in a trip or its named goal. */
  void update(TrackedTrip trip) {
    remove(trip);
    Watch watch = trip.watch();
    if (watch != Watch.NOTHING && watch != Watch.ROUTE) {
      unindexed.add(trip);
    }
    if (watch == Watch.SNAPS || watch == Watch.REACH) {
      helpedByJoins.add(trip);
    }
  }

  void remove(TrackedTrip trip) {
    unindexed.remove(trip);
    helpedByJoins.remove(trip);
    helpedByOpenings.remove(trip);
    Surroundings places = indexed.remove(trip);
    if (places != null) {
      places.boxes().forEach(box -> remove(trip, box));
    }
  }

  boolean isEmpty() {
    return unindexed.isEmpty() && indexed.isEmpty();
  }

  /** Those that may get further when parts of the map are joined, wherever that is. */
  Set<TrackedTrip> helpedByJoins() {
    return helpedByJoins;
  }

  /** Those of them that need not even a join. It is complete after {@link #forEachNear}. */
  Set<TrackedTrip> helpedByOpenings() {
    return helpedByOpenings;
  }

  /** Visits at least the trips whose places an edit with these surroundings can affect. */
  void forEachNear(Surroundings edit, LiveMap map, Consumer<TrackedTrip> visitor) {
    unindexed.removeIf(trip -> trip.isActive() && index(trip, map));
    unindexed.forEach(visitor);
    for (Envelope window : edit.boxes()) {
      boxes.query(
          window,
          box -> {
            if (window.intersects((Envelope) box)) {
              requireNonNull(byBox.get((Envelope) box)).forEach(visitor);
            }
          });
    }
  }

  private boolean index(TrackedTrip trip, LiveMap map) {
    Optional<Surroundings> places = Surroundings.ofPlaces(trip, map);
    if (places.isPresent()) {
      places.get().boxes().forEach(box -> add(trip, box));
      indexed.put(trip, places.get());
      if (helpedByJoins.contains(trip) && Surroundings.missOpenings(trip, map.layout())) {
        helpedByOpenings.add(trip);
      }
    }
    return places.isPresent();
  }

  private void add(TrackedTrip trip, Envelope box) {
    if (!byBox.containsKey(box)) {
      boxes.insert(box, box);
    }
    byBox.computeIfAbsent(box, unused -> new ObjectOpenHashSet<>(2)).add(trip);
  }

  private void remove(TrackedTrip trip, Envelope box) {
    Set<TrackedTrip> trips = byBox.get(box);
    if (trips != null && trips.remove(trip) && trips.isEmpty()) {
      byBox.remove(box);
      boxes.remove(box, box);
    }
  }
}
