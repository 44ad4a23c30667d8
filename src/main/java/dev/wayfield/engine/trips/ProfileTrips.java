package dev.wayfield.engine.trips;

import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The open requests of one map that name one profile, or none. They always share a view. */
final class ProfileTrips {
  final @Nullable String profile;
  final Set<TrackedTrip> all = new ObjectOpenHashSet<>();

  final PlaceIndex places = new PlaceIndex();

  final ShortcutIndex ellipses = new ShortcutIndex();

  private final Map<Double, Integer> countByRadius = new HashMap<>();

  ProfileTrips(@Nullable String profile) {
    this.profile = profile;
  }

  void add(TrackedTrip trip) {
    all.add(trip);
    countByRadius.merge(trip.request().getRadius(), 1, Integer::sum);
  }

  void remove(TrackedTrip trip) {
    all.remove(trip);
    places.remove(trip);
    countByRadius.computeIfPresent(
        trip.request().getRadius(), (r, count) -> count == 1 ? null : count - 1);
  }

  /** The radii that the requests themselves give. */
  Set<Double> radii() {
    return countByRadius.keySet();
  }
}
