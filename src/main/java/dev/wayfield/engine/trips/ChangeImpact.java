package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.hierarchy.HierarchyKey;
import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides whether one change affects a trip, by logical state alone and with no search. */
final class ChangeImpact {
  /** If more nodes than this opened or got cheaper, testing each takes as long as a search. */
  static final int MAX_NODES_TO_TRY = 4096;

  /** The same in elements, where the search is that of a hierarchy. */
  private static final int MAX_TO_TRY_BESIDE_HIERARCHY = 256;

  /** A goal with more places than this counts as being at no distance from any node. */
  private static final int MAX_GOAL_PLACES = 16;

  private final LiveMap map;
  private final Layout layout;
  private final MapDelta delta;
  private final ChangeExtent extent;
  private final TableCache tables;
  private final HierarchyCache hierarchies;
  private final Predicate<TrackedTrip> snapsAreUnchanged;
  private final Set<TableKey> repaired = new HashSet<>();

  ChangeImpact(
      ViewDelta change,
      ChangeExtent extent,
      PlannerContext context,
      Predicate<TrackedTrip> snapsAreUnchanged) {
    this.map = change.view();
    this.layout = map.layout();
    this.delta = change.delta();
    this.extent = extent;
    this.tables = context.tables();
    this.hierarchies = context.hierarchies();
    this.snapsAreUnchanged = snapsAreUnchanged;
  }

  /** The repair of this table is paid for, so its followers can be tested by it. */
  void onRepaired(TableKey key) {
    repaired.add(key);
  }

  boolean isAffected(TrackedTrip trip) {
    // A new or pending trip will see this change when it is evaluated.
    if (!trip.isActive()) {
      return false;
    }
    String goal = trip.request().getGoal();
    if (goal != null && delta.names().contains(goal)) {
      return true;
    }
    Watch watch = trip.watch();
    if (delta.changed().length == 0
        || watch == Watch.NOTHING
        || (delta.keepsCosts() && !trip.request().getFastest())) {
      return false;
    }
    if (watch != Watch.ROUTE
        && mayAffectPlaces(trip)
        && (watch != Watch.SNAPS || !snapsAreUnchanged.test(trip))) {
      return true;
    }
    if (!trip.hasRoute()) {
      return false;
    }
    Network network = trip.validated().network(map);
    if (isQuickerToRoute(trip, network)) {
      return true;
    }
    Route route = trip.route(layout);
    TripTurns turns = TripTurns.of(trip, route, map);
    return (trip.mayPass(extent.touched(), layout) && hasOtherCost(trip, route, network, turns))
        || (delta.improved().length > 0
            && trip.validated().seeksCheapest(network)
            && mayHaveCheaperRoute(trip, route, network, turns));
  }

  /** What the rest of its route cost on its network at its last evaluation. */
  double networkCost(TrackedTrip trip) {
    return trip.cost() * trip.validated().costUnit(map);
  }

  /** Whether a table's weight at the agent is the cost of its best route. */
  boolean isServedByTable(TrackedTrip trip) {
    TableKey key = trip.tableKey();
    return key != null
        && !key.isChase()
        && trip.validated().costsWhatTablesSay(map)
        && tables.holds(key);
  }

  boolean isLargeBesideHierarchy() {
    return delta.improved().length > MAX_TO_TRY_BESIDE_HIERARCHY && hierarchies.size() > 0;
  }

  /**
   * Whether a hierarchy finds its route sooner than the tests here could rule out a cheaper one.
   */
  private boolean isQuickerToRoute(TrackedTrip trip, Network network) {
    HierarchyKey key = isLargeBesideHierarchy() ? trip.validated().hierarchyKey(map) : null;
    return key != null && hierarchies.serves(key, network) && !isServedByTable(trip);
  }

  private boolean hasOtherCost(
      TrackedTrip trip, Route route, Network network, @Nullable TripTurns turns) {
    double cost =
        route.cost(trip.position(), network)
            + (turns == null ? 0 : network.cost(turns.weightAhead()));
    return CostComparison.differ(cost, networkCost(trip));
  }

  /** Whether the change may close, open or move one of a trip's places, or let it get nearer. */
  private boolean mayAffectPlaces(TrackedTrip trip) {
    return Surroundings.ofPlaces(trip, map).map(extent.surroundings()::meet).orElse(true)
        || (trip.watch() != Watch.PLACES && mayLeadFurther(trip));
  }

  private boolean mayLeadFurther(TrackedTrip trip) {
    return Surroundings.missOpenings(trip, layout)
        ? delta.improved().length > 0
        : extent.mayJoin(trip.request());
  }

  /**
   * Whether the change may have opened a cheaper route. The switch margin is ignored for a route
   * that is known to be the best, because its answers must stop saying so.
   */
  private boolean mayHaveCheaperRoute(
      TrackedTrip trip, Route route, Network network, @Nullable TripTurns turns) {
    double margin = trip.quality().best() ? 0 : trip.request().getSwitchMargin();
    double toBeat = networkCost(trip) * (1 - margin);
    Snap from = route.pointAt(trip.position());
    Snap end = route.last();
    EdgePoint edge = from.edge();
    int[] improved = extent.improved(trip.validated().profile(map));
    EdgePoint last = end.edge();
    if (last != null
        && IntSets.contains(improved, last.to())
        && (edge == null ? turns != null : edge.isOnSameEdgeAs(last))) {
      // A way that keeps to the goal's edge is in no table.
      return true;
    }

    PlaceMatcher places = PlaceMatcher.of(trip.validated(), map);
    Snap start =
        edge == null ? from : places.matchTo(from, requireNonNull(trip.lastPosition().place()));
    Seeds starts =
        edge == null ? Seeds.of(route.nodeAt(trip.position())) : SnapSeeds.leaving(network, start);
    if (isServedByTable(trip) && repaired.contains(trip.tableKey())) {
      if (turns != null && turns.needsSearch(network)) {
        return true;
      }
      GoalTables toGoal = tables.tables(requireNonNull(trip.tableKey()));
      Waypoint goal = presentGoal(trip, end, places);
      return (turns == null
              ? toGoal.cheapest(starts, goal.seeds(network))
              : turns.cheapest(toGoal, start, goal, network))
          .filter(best -> CostComparison.isLess(network.cost(best.weight()), toBeat))
          .isPresent();
    }
    if (improved.length > MAX_NODES_TO_TRY) {
      return true;
    }
    Seeds goals =
        trip.isChase() || trip.mayEndElsewhere()
            ? Seeds.of()
            : presentGoal(trip, end, places).seeds(network);
    var bounds = new CostBounds(map, network, route);
    IntToDoubleFunction before = bounds.from(starts);
    IntToDoubleFunction after =
        goals.count() == 0 || goals.count() > MAX_GOAL_PLACES ? node -> 0 : bounds.to(goals);
    for (int node : improved) {
      if (CostComparison.isLess(before.applyAsDouble(node) + after.applyAsDouble(node), toBeat)) {
        return true;
      }
    }
    return false;
  }

  /** Where a route to the trip's goal ends, if that stays where it is. */
  private Waypoint presentGoal(TrackedTrip trip, Snap end, PlaceMatcher places) {
    String name = trip.request().getGoal();
    if (end.edge() == null) {
      int[] named = name == null ? null : map.goal(name);
      int[] nodes =
          named != null && IntSets.contains(named, end.node()) ? named : new int[] {end.node()};
      return new Waypoint(layout, nodes, List.of());
    }
    Place to = requireNonNullElse(trip.request().getTo(), layout.place(end));
    return Waypoint.at(layout, List.of(places.matchTo(end, to)));
  }
}
