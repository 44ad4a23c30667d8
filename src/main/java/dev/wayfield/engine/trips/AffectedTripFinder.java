package dev.wayfield.engine.trips;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.WorkBudget;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the trips that one change affects, among those of the profiles that see it alike. The
 * indexes give candidates, so that the work depends on what the change touches. A {@link
 * ChangeImpact} then tests each.
 */
final class AffectedTripFinder {
  private final String mapName;
  private final LiveMap map;
  private final Layout layout;
  private final MapDelta delta;
  private final ViewDelta change;
  private final List<ProfileTrips> groups;
  private final TripIndex index;
  private final TableCache tables;
  private final WorkBudget budget;
  private final ChangeExtent extent;
  private final ChangeImpact impact;

  AffectedTripFinder(
      String mapName,
      ViewDelta change,
      TripIndex index,
      PlannerContext context,
      Predicate<TrackedTrip> snapsAreUnchanged) {
    this.mapName = mapName;
    this.change = change;
    this.map = change.view();
    this.layout = map.layout();
    this.delta = change.delta();
    this.index = index;
    this.tables = context.tables();
    this.budget = context.budget();
    groups = index.groups(change::concerns);
    extent = new ChangeExtent(change, groups);
    impact = new ChangeImpact(change, extent, context, snapsAreUnchanged);
  }

  List<TrackedTrip> trips() {
    Set<TrackedTrip> candidates = new ObjectOpenHashSet<>();
    for (String name : delta.names()) {
      candidates.addAll(index.headingFor(name));
      index.headingFor(name).forEach(trip -> index.update(trip, false));
    }
    if (delta.changed().length > 0 && !groups.isEmpty()) {
      groups.forEach(group -> addTripsWithPlacesNear(group, candidates));
      addTripsWithRoutes(candidates);
    }
    return candidates.stream().filter(this::isConcerned).filter(impact::isAffected).toList();
  }

  /** Those whose routes may have changed cost, or may now be beaten. */
  private void addTripsWithRoutes(Set<TrackedTrip> candidates) {
    var regions = new BitSet();
    for (int node : extent.touched()) {
      regions.set(layout.regionOf(node));
    }
    boolean improves = delta.improved().length > 0;
    if (improves) {
      addFollowersOfTables(regions, candidates);
      if (mayHelpAnyTrip()) {
        groups.forEach(group -> candidates.addAll(group.all));
        return;
      }
      groups.forEach(group -> addTripsWithoutTable(group, candidates));
    }
    Consumer<TrackedTrip> offer =
        trip -> {
          if (isConcerned(trip) && (improves || trip.mayPass(extent.touched(), layout))) {
            candidates.add(trip);
          }
        };
    regions.stream().forEach(region -> index.regions.forEachIn(region, offer));
  }

  private boolean isConcerned(TrackedTrip trip) {
    return change.concerns(trip.request().getProfile());
  }

  private void addTripsWithPlacesNear(ProfileTrips group, Set<TrackedTrip> candidates) {
    if (group.places.isEmpty()) {
      return;
    }
    group.places.forEachNear(extent.surroundings(), map, candidates::add);
    if (delta.improved().length > 0) {
      candidates.addAll(group.places.helpedByOpenings());
    }
    if (!group.places.helpedByJoins().isEmpty() && extent.mayJoin(group)) {
      candidates.addAll(group.places.helpedByJoins());
    }
  }

  /** The tables of a view that trips moved to do not show what this change lowered for them. */
  private boolean mayHelpAnyTrip() {
    return change.moved()
        || extent.improved().length > ChangeImpact.MAX_NODES_TO_TRY
        || impact.isLargeBesideHierarchy();
  }

  /** A repair shows where a table got lower. That pays only if many trips follow it. */
  private void addFollowersOfTables(BitSet regions, Set<TrackedTrip> candidates) {
    for (TableKey key : tables.tablesOf(mapName)) {
      if (key.view() != map.viewId()) {
        continue;
      }
      boolean isMarked = false;
      if (tables.isShared(key) && budget.hasRoom()) {
        impact.onRepaired(key);
        tables.countRepair(key, delta.changed().length);
        isMarked = tables.repair(key, node -> regions.set(layout.regionOf(node)));
      }
      if (!isMarked) {
        candidates.addAll(index.followers(key));
      }
    }
  }

  private void addTripsWithoutTable(ProfileTrips group, Set<TrackedTrip> candidates) {
    Network network = map.network();
    group.ellipses.forEachNear(
        extent.improved(),
        network,
        map.links(),
        trip ->
            (trip.request().getFastest() || trip.validated().seeksCheapest(network))
                && !impact.isServedByTable(trip),
        this::costOfEllipse,
        candidates::add);
  }

  /**
   * Ellipses are drawn for costs. Where every edge costs more than its length, or a feed has raised
   * speeds, a trip that goes by time can stray further than one of the same cost.
   */
  private double costOfEllipse(TrackedTrip trip) {
    double cost = impact.networkCost(trip);
    if (trip.request().getFastest() && layout instanceof GraphLayout graph) {
      TravelTimes times = graph.travelTimes(trip.validated().costUnit(map));
      double byTime =
          times.leastWeightPerLength() * times.leastShareOfLength(map.network().peakSpeed());
      return cost * Math.max(1, graph.leastWeightPerLength() / byTime);
    }
    return cost;
  }
}
