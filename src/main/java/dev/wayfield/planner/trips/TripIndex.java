package dev.wayfield.planner.trips;

import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open requests of one map, by what can affect them. No answer may depend on the order of its
 * sets.
 */
final class TripIndex {
  final RegionIndex regions = new RegionIndex();
  final GainIndex ellipses = new GainIndex();

  private final Set<Trip> all = new ObjectOpenHashSet<>();
  private final Set<Trip> checkedAtEveryEdit = new ObjectOpenHashSet<>();
  private final Map<String, Set<Trip>> byGoalName = new HashMap<>();
  private final Map<TableKey, Set<Trip>> byTable = new HashMap<>();
  private final Map<Double, Set<Trip>> byRadius = new HashMap<>();

  void add(Trip trip) {
    all.add(trip);
    addToGroup(byGoalName, trip.request().getGoal(), trip);
    addToGroup(byRadius, radiusOf(trip), trip);
  }

  void remove(Trip trip) {
    removeRoute(trip);
    all.remove(trip);
    checkedAtEveryEdit.remove(trip);
    removeFromGroup(byGoalName, trip.request().getGoal(), trip);
    removeFromGroup(byRadius, radiusOf(trip), trip);
  }

  void addRoute(Trip trip, Route route, Layout layout) {
    regions.add(trip, route, layout);
    Set<Trip> others = byTable.get(trip.tableKey());
    if (others != null) {
      trip.shareTableKey(others.iterator().next());
    }
    addToGroup(byTable, trip.tableKey(), trip);
  }

  void removeRoute(Trip trip) {
    regions.remove(trip);
    ellipses.remove(trip);
    removeFromGroup(byTable, trip.tableKey(), trip);
  }

  /**
   * Follows a change in a trip. {@code rerouted} is false if it at most moved on along its route.
   */
  void update(Trip trip, boolean rerouted) {
    Watch watch = trip.watch();
    if (watch == Watch.SNAPS || watch == Watch.EVERYTHING) {
      checkedAtEveryEdit.add(trip);
    } else {
      checkedAtEveryEdit.remove(trip);
    }
    if (rerouted && trip.hasRoute()) {
      ellipses.refresh(trip);
    }
  }

  Set<Trip> all() {
    return all;
  }

  /** The trips to which an edit can matter wherever it is, such as those with no route. */
  Set<Trip> checkedAtEveryEdit() {
    return checkedAtEveryEdit;
  }

  Set<Trip> headingFor(String goalName) {
    return byGoalName.getOrDefault(goalName, Set.of());
  }

  Set<Trip> followers(TableKey key) {
    return byTable.getOrDefault(key, Set.of());
  }

  /** The radii above 0 that its agents have. */
  Set<Double> radii() {
    return byRadius.keySet();
  }

  private static @Nullable Double radiusOf(Trip trip) {
    return trip.request().getRadius() > 0 ? Double.valueOf(trip.request().getRadius()) : null;
  }

  private static <K> void addToGroup(Map<K, Set<Trip>> groups, @Nullable K key, Trip trip) {
    if (key != null) {
      groups.computeIfAbsent(key, unused -> new ObjectOpenHashSet<>(2)).add(trip);
    }
  }

  private static <K> void removeFromGroup(Map<K, Set<Trip>> groups, @Nullable K key, Trip trip) {
    Set<Trip> group = key == null ? null : groups.get(key);
    if (group != null && group.remove(trip) && group.isEmpty()) {
      groups.remove(key);
    }
  }
}
