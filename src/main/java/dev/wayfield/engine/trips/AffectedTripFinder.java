package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.WorkBudget;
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
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.connectivity.Openings;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the trips that one change affects, among those of the profiles that see it alike. The
 * indexes give candidates, so that the work depends on what the change touches. Then {@link
 * #isAffected} tests each by logical state alone.
 */
final class AffectedTripFinder {
  /** If more nodes than this opened or got cheaper, testing each takes as long as a search. */
  private static final int MAX_NODES_TO_TRY = 4096;

  /** The same in elements, where the search is that of a hierarchy. */
  private static final int MAX_TO_TRY_BESIDE_HIERARCHY = 256;

  /** A goal with more places than this counts as being at no distance from any node. */
  private static final int MAX_GOAL_PLACES = 16;

  private final String mapName;
  private final LiveMap map;
  private final Layout layout;
  private final MapDelta delta;
  private final ViewDelta change;
  private final List<ProfileTrips> groups;
  private final TripIndex index;
  private final TableCache tables;
  private final HierarchyCache hierarchies;
  private final WorkBudget budget;
  private final Predicate<TrackedTrip> snapsAreUnchanged;
  private final Profile widest;

  /** A route that passes none of these nodes costs what it did. */
  private final int[] touched;

  private final Int2ObjectOpenHashMap<int[]> easedByProfile = new Int2ObjectOpenHashMap<>();

  private final Map<Profile, Boolean> joinsByProfile = new HashMap<>();

  /** The shared tables that the entry had room to repair. */
  private final Set<TableKey> repaired = new HashSet<>();

  private @Nullable Surroundings surroundings;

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
    this.hierarchies = context.hierarchies();
    this.budget = context.budget();
    this.snapsAreUnchanged = snapsAreUnchanged;
    groups = index.groups(change::concerns);
    widest = widestProfile();
    touched = layout.nodesAround(delta.changed(), widest);
  }

  List<TrackedTrip> trips() {
    Set<TrackedTrip> candidates = new ObjectOpenHashSet<>();
    for (String name : delta.names()) {
      candidates.addAll(index.headingFor(name));
      index.headingFor(name).forEach(trip -> index.update(trip, false));
    }
    if (delta.changed().length > 0 && !groups.isEmpty()) {
      groups.forEach(group -> addTripsWithPlacesNear(group, candidates));
      var regions = new BitSet();
      for (int node : touched) {
        regions.set(layout.regionOf(node));
      }
      if (delta.improved().length > 0) {
        addFollowersOfTables(regions, candidates);
        if (mayHelpAnyTrip()) {
          groups.forEach(group -> candidates.addAll(group.all));
          regions.clear();
        } else {
          groups.forEach(group -> addTripsWithoutTable(group, improved(widest), candidates));
        }
      }
      Consumer<TrackedTrip> offer =
          trip -> {
            if (isConcerned(trip)
                && (delta.improved().length > 0 || trip.mayPass(touched, layout))) {
              candidates.add(trip);
            }
          };
      regions.stream().forEach(region -> index.regions.forEachIn(region, offer));
    }
    return candidates.stream().filter(this::isConcerned).filter(this::isAffected).toList();
  }

  private boolean isConcerned(TrackedTrip trip) {
    return change.concerns(trip.request().getProfile());
  }

  private void addTripsWithPlacesNear(ProfileTrips group, Set<TrackedTrip> candidates) {
    if (group.places.isEmpty()) {
      return;
    }
    group.places.forEachNear(surroundings(), map, candidates::add);
    if (!group.places.helpedByJoins().isEmpty()
        && profilesOf(group).stream().anyMatch(this::mayJoin)) {
      candidates.addAll(group.places.helpedByJoins());
    }
  }

  /** The tables of a view that trips moved to do not show what this change lowered for them. */
  private boolean mayHelpAnyTrip() {
    return change.moved() || improved(widest).length > MAX_NODES_TO_TRY || isLargeBesideHierarchy();
  }

  private boolean isLargeBesideHierarchy() {
    return delta.improved().length > MAX_TO_TRY_BESIDE_HIERARCHY && hierarchies.size() > 0;
  }

  /** A repair shows where a table got lower. That pays only if many trips follow it. */
  private void addFollowersOfTables(BitSet regions, Set<TrackedTrip> candidates) {
    for (TableKey key : tables.tablesOf(mapName)) {
      if (key.view() != map.viewId()) {
        continue;
      }
      boolean isMarked = false;
      if (tables.isShared(key) && budget.hasRoom()) {
        repaired.add(key);
        tables.countRepair(key, delta.changed().length);
        isMarked = tables.repair(key, node -> regions.set(layout.regionOf(node)));
      }
      if (!isMarked) {
        candidates.addAll(index.followers(key));
      }
    }
  }

  private void addTripsWithoutTable(ProfileTrips group, int[] eased, Set<TrackedTrip> candidates) {
    Network network = map.network();
    group.ellipses.forEachNear(
        eased,
        network,
        map.links(),
        trip ->
            (trip.request().getFastest() || trip.validated().seeksCheapest(network))
                && !isServedByTable(trip),
        this::costOfEllipse,
        candidates::add);
  }

  /**
   * Ellipses are drawn for costs. Where every edge costs more than its length, or a feed has raised
   * speeds, a trip that goes by time can stray further than one of the same cost.
   */
  private double costOfEllipse(TrackedTrip trip) {
    double cost = networkCost(trip);
    if (trip.request().getFastest() && layout instanceof GraphLayout graph) {
      TravelTimes times = graph.travelTimes(trip.validated().costUnit(map));
      double byTime =
          times.leastWeightPerLength() * times.leastShareOfLength(map.network().peakSpeed());
      return cost * Math.max(1, graph.leastWeightPerLength() / byTime);
    }
    return cost;
  }

  /** What the rest of its route cost on its network at its last evaluation. */
  private double networkCost(TrackedTrip trip) {
    return trip.cost() * trip.validated().costUnit(map);
  }

  private boolean isAffected(TrackedTrip trip) {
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
    return (trip.mayPass(touched, layout) && hasOtherCost(trip, route, network, turns))
        || (delta.improved().length > 0
            && trip.validated().seeksCheapest(network)
            && mayHaveCheaperRoute(trip, route, network, turns));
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
    return Surroundings.ofPlaces(trip, map).map(surroundings()::meet).orElse(true)
        || (trip.watch() != Watch.PLACES
            && mayJoin(profileOf(trip.request().getProfile(), trip.request().getRadius())));
  }

  private Surroundings surroundings() {
    if (surroundings == null) {
      surroundings = Surroundings.ofElements(delta.changed(), layout, widest);
    }
    return surroundings;
  }

  /** Whether agents of a profile may now get to nodes that were out of their reach. */
  private boolean mayJoin(Profile profile) {
    return delta.improved().length > 0
        && joinsByProfile.computeIfAbsent(
            profile,
            unused -> {
              TurnCosts turns = TurnCosts.of(layout, profile, 0);
              return layout instanceof MeshLayout
                  || (turns != null && turns.hasSequences())
                  || Openings.mayJoin(map.network(profile), improved(profile));
            });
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
    int[] eased = improved(trip.validated().profile(map));
    EdgePoint last = end.edge();
    if (last != null
        && IntSets.contains(eased, last.to())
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
    if (eased.length > MAX_NODES_TO_TRY) {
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
    for (int node : eased) {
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

  /** Whether a table's weight at the agent is the cost of its best route. */
  private boolean isServedByTable(TrackedTrip trip) {
    TableKey key = trip.tableKey();
    return key != null
        && !key.isChase()
        && trip.validated().costsWhatTablesSay(map)
        && tables.holds(key);
  }

  /** The nodes at which something opened or got cheaper. Any better route passes one of them. */
  private int[] improved(Profile profile) {
    return easedByProfile.computeIfAbsent(
        profile.size(), (int unused) -> layout.nodesAround(delta.improved(), profile));
  }

  private Profile widestProfile() {
    return groups.stream()
        .flatMap(group -> profilesOf(group).stream())
        .map(profile -> new Profile(profile.size()))
        .reduce(Profile.POINT, Profile::orWider);
  }

  private List<Profile> profilesOf(ProfileTrips group) {
    List<Profile> profiles = new ArrayList<>();
    for (double radius : group.radii()) {
      try {
        profiles.add(profileOf(group.profile, radius));
      } catch (MapException e) {
        // That request has not been evaluated on this map yet, and will be refused.
      }
    }
    return profiles;
  }

  /** As far as it decides where an agent can go, which its speed does not. */
  private Profile profileOf(@Nullable String name, double radius) {
    return layout.profile(map.profiles().agent(name, radius));
  }
}
