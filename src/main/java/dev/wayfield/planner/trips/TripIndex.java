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

/** The open requests of one map, by what can affect them. No set here has a usable order. */
final class TripIndex {
  final RegionIndex regions = new RegionIndex();
  final GainIndex gains = new GainIndex();

  private final Set<Trip> all = new ObjectOpenHashSet<>();
  private final Set<Trip> watchingMoreThanRoute = new ObjectOpenHashSet<>();
  private final Map<String, Set<Trip>> byGoalName = new HashMap<>();
  private final Map<TableKey, Set<Trip>> byTable = new HashMap<>();
  private final Map<Double, Set<Trip>> byRadius = new HashMap<>();

  void add(Trip trip) {
    all.add(trip);
    join(byGoalName, trip.request().getGoal(), trip);
    join(byRadius, radiusOf(trip), trip);
  }

  /** Takes out a trip that has no route, and says whether it was the last. */
  boolean remove(Trip trip) {
    all.remove(trip);
    watchingMoreThanRoute.remove(trip);
    leave(byGoalName, trip.request().getGoal(), trip);
    leave(byRadius, radiusOf(trip), trip);
    return all.isEmpty();
  }

  void addRoute(Trip trip, Route route, Layout layout) {
    regions.add(trip, route, layout);
    Set<Trip> fellows = byTable.get(trip.tableKey());
    if (fellows != null) {
      trip.shareTableKey(fellows.iterator().next());
    }
    join(byTable, trip.tableKey(), trip);
  }

  void removeRoute(Trip trip) {
    regions.remove(trip);
    gains.remove(trip);
    leave(byTable, trip.tableKey(), trip);
  }

  /** Follows a change in a trip's progress. {@code reshaped} if it did more than move on. */
  void update(Trip trip, boolean reshaped) {
    Watch watch = trip.progress.getWatch();
    if (watch == Watch.SNAPS || watch == Watch.EVERYTHING) {
      watchingMoreThanRoute.add(trip);
    } else {
      watchingMoreThanRoute.remove(trip);
    }
    if (reshaped && trip.hasRoute()) {
      gains.refresh(trip);
    }
  }

  Set<Trip> all() {
    return all;
  }

  Set<Trip> watchingMoreThanRoute() {
    return watchingMoreThanRoute;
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

  private static <K> void join(Map<K, Set<Trip>> groups, @Nullable K key, Trip trip) {
    if (key != null) {
      groups.computeIfAbsent(key, unused -> new ObjectOpenHashSet<>(2)).add(trip);
    }
  }

  private static <K> void leave(Map<K, Set<Trip>> groups, @Nullable K key, Trip trip) {
    Set<Trip> group = key == null ? null : groups.get(key);
    if (group != null && group.remove(trip) && group.isEmpty()) {
      groups.remove(key);
    }
  }
}
