package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.path.Route;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open requests of one map, by what can affect them. No answer may depend on the order of its
 * sets.
 */
final class TripIndex {
  final RegionIndex regions = new RegionIndex();
  private final Map<@Nullable String, ProfileTrips> byProfile = new HashMap<>();
  private final Map<String, Set<TrackedTrip>> byGoalName = new HashMap<>();
  private final Map<TableKey, Set<TrackedTrip>> byTable = new HashMap<>();

  void add(TrackedTrip trip) {
    byProfile.computeIfAbsent(trip.request().getProfile(), ProfileTrips::new).add(trip);
    addToGroup(byGoalName, trip.request().getGoal(), trip);
  }

  void remove(TrackedTrip trip) {
    removeRoute(trip);
    ProfileTrips group = groupOf(trip);
    group.remove(trip);
    if (group.all.isEmpty()) {
      byProfile.remove(group.profile);
    }
    removeFromGroup(byGoalName, trip.request().getGoal(), trip);
  }

  void addRoute(TrackedTrip trip, Route route, Layout layout) {
    regions.add(trip, route, layout);
    addFollower(trip);
  }

  /** The trips now have another view of their map, and so follow other tables. */
  void move(ProfileTrips group, LiveMap view) {
    for (TrackedTrip trip : group.all) {
      if (trip.hasRoute()) {
        removeFromGroup(byTable, trip.tableKey(), trip);
        trip.deriveTableKey(view);
        addFollower(trip);
        group.ellipses.refresh(trip);
      }
    }
  }

  private void addFollower(TrackedTrip trip) {
    Set<TrackedTrip> others = byTable.get(trip.tableKey());
    if (others != null) {
      trip.shareTableKey(others.iterator().next());
    }
    addToGroup(byTable, trip.tableKey(), trip);
  }

  void removeRoute(TrackedTrip trip) {
    regions.remove(trip);
    groupOf(trip).ellipses.remove(trip);
    removeFromGroup(byTable, trip.tableKey(), trip);
  }

  /**
   * Follows a change in a trip. {@code rerouted} is false if it at most moved on along its route.
   */
  void update(TrackedTrip trip, boolean rerouted) {
    ProfileTrips group = groupOf(trip);
    group.places.update(trip);
    if (rerouted && trip.hasRoute()) {
      group.ellipses.refresh(trip);
    }
  }

  boolean isEmpty() {
    return byProfile.isEmpty();
  }

  /** The trips, by the profile that their requests name, for the profiles that pass a test. */
  List<ProfileTrips> groups(Predicate<@Nullable String> ofProfile) {
    return byProfile.values().stream().filter(group -> ofProfile.test(group.profile)).toList();
  }

  Set<TrackedTrip> headingFor(String goalName) {
    return byGoalName.getOrDefault(goalName, Set.of());
  }

  Set<TrackedTrip> followers(TableKey key) {
    return byTable.getOrDefault(key, Set.of());
  }

  private ProfileTrips groupOf(TrackedTrip trip) {
    return requireNonNull(byProfile.get(trip.request().getProfile()));
  }

  private static <K> void addToGroup(
      Map<K, Set<TrackedTrip>> groups, @Nullable K key, TrackedTrip trip) {
    if (key != null) {
      groups.computeIfAbsent(key, unused -> new ObjectOpenHashSet<>(2)).add(trip);
    }
  }

  private static <K> void removeFromGroup(
      Map<K, Set<TrackedTrip>> groups, @Nullable K key, TrackedTrip trip) {
    Set<TrackedTrip> group = key == null ? null : groups.get(key);
    if (group != null && group.remove(trip) && group.isEmpty()) {
      groups.remove(key);
    }
  }
}
