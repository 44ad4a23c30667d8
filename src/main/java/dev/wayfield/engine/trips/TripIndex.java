package dev.wayfield.engine.trips;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.routing.path.Route;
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
  final ShortcutIndex ellipses = new ShortcutIndex();

  private final Set<TrackedTrip> all = new ObjectOpenHashSet<>();
  private final Set<TrackedTrip> checkedAtEveryEdit = new ObjectOpenHashSet<>();
  private final Map<String, Set<TrackedTrip>> byGoalName = new HashMap<>();
  private final Map<TableKey, Set<TrackedTrip>> byTable = new HashMap<>();
  private final Map<Double, Set<TrackedTrip>> byRadius = new HashMap<>();

  void add(TrackedTrip trip) {
    all.add(trip);
    addToGroup(byGoalName, trip.request().getGoal(), trip);
    addToGroup(byRadius, radiusOf(trip), trip);
  }

  void remove(TrackedTrip trip) {
    removeRoute(trip);
    all.remove(trip);
    checkedAtEveryEdit.remove(trip);
    removeFromGroup(byGoalName, trip.request().getGoal(), trip);
    removeFromGroup(byRadius, radiusOf(trip), trip);
  }

  void addRoute(TrackedTrip trip, Route route, Layout layout) {
    regions.add(trip, route, layout);
    Set<TrackedTrip> others = byTable.get(trip.tableKey());
    if (others != null) {
      trip.shareTableKey(others.iterator().next());
    }
    addToGroup(byTable, trip.tableKey(), trip);
  }

  void removeRoute(TrackedTrip trip) {
    regions.remove(trip);
    ellipses.remove(trip);
    removeFromGroup(byTable, trip.tableKey(), trip);
  }

  /**
   * Follows a change in a trip. {@code rerouted} is false if it at most moved on along its route.
   */
  void update(TrackedTrip trip, boolean rerouted) {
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

  Set<TrackedTrip> all() {
    return all;
  }

  /** The trips to which an edit can matter wherever it is, such as those with no route. */
  Set<TrackedTrip> checkedAtEveryEdit() {
    return checkedAtEveryEdit;
  }

  Set<TrackedTrip> headingFor(String goalName) {
    return byGoalName.getOrDefault(goalName, Set.of());
  }

  Set<TrackedTrip> followers(TableKey key) {
    return byTable.getOrDefault(key, Set.of());
  }

  /** The radii above 0 that its agents have. */
  Set<Double> radii() {
    return byRadius.keySet();
  }

  private static @Nullable Double radiusOf(TrackedTrip trip) {
    return trip.request().getRadius() > 0 ? Double.valueOf(trip.request().getRadius()) : null;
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
