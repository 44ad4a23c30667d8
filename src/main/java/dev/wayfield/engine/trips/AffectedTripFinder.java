package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.Route;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the trips that one change of a map affects. The indexes give candidates, so that the work
 * depends on what the change touches. Then {@link #isAffected} tests each by logical state alone.
 */
final class AffectedTripFinder {
  /** If more nodes than this opened or got cheaper, testing each takes as long as a search. */
  private static final int MAX_NODES_TO_TRY = 4096;

  /** A goal with more places than this counts as being at no distance from any node. */
  private static final int MAX_GOAL_PLACES = 16;

  private final String mapName;
  private final LiveMap map;
  private final Layout layout;
  private final MapDelta delta;
  private final TripIndex index;
  private final TableCache tables;
  private final Predicate<TrackedTrip> snapsAreUnchanged;
  private final Profile widest;

  /** A route that passes none of these nodes costs what it did. */
  private final int[] touched;

  private final Int2ObjectOpenHashMap<int[]> easedByProfile = new Int2ObjectOpenHashMap<>();

  AffectedTripFinder(
      String mapName,
      LiveMap map,
      MapDelta delta,
      TripIndex index,
      TableCache tables,
      Predicate<TrackedTrip> snapsAreUnchanged) {
    this.mapName = mapName;
    this.map = map;
    this.layout = map.layout();
    this.delta = delta;
    this.index = index;
    this.tables = tables;
    this.snapsAreUnchanged = snapsAreUnchanged;
    widest = widestProfile();
    touched = layout.nodesAround(delta.changed(), widest);
  }

  /** In ticket order. */
  List<TrackedTrip> trips() {
    Set<TrackedTrip> candidates = new ObjectOpenHashSet<>();
    delta.names().forEach(name -> candidates.addAll(index.headingFor(name)));
    if (delta.changed().length > 0) {
      candidates.addAll(index.checkedAtEveryEdit());
      var regions = new BitSet();
      for (int node : touched) {
        regions.set(layout.regionOf(node));
      }
      if (delta.improved().length > 0) {
        addFollowersOfLoweredTables(regions, candidates);
        addTripsWithoutTable(improved(widest), candidates);
      }
      Consumer<TrackedTrip> offer =
          trip -> {
            if (delta.improved().length > 0 || trip.mayPass(touched, layout)) {
              candidates.add(trip);
            }
          };
      regions.stream().forEach(region -> index.regions.forEachIn(region, offer));
    }
    return candidates.stream().filter(this::isAffected).sorted(TrackedTrip.BY_TICKET).toList();
  }

  private void addFollowersOfLoweredTables(BitSet regions, Set<TrackedTrip> candidates) {
    for (TableKey key : tables.tablesOf(mapName)) {
      Set<TrackedTrip> followers = index.followers(key);
      if (!followers.isEmpty() && !tables.repair(key, node -> regions.set(layout.regionOf(node)))) {
        candidates.addAll(followers);
      }
    }
  }

  private void addTripsWithoutTable(int[] eased, Set<TrackedTrip> candidates) {
    if (eased.length > MAX_NODES_TO_TRY) {
      candidates.addAll(index.all());
    } else {
      Network network = map.network();
      index.ellipses.forEachNear(
          eased,
          network,
          trip -> trip.validated().seeksCheapest(network) && !isServedByTable(trip),
          candidates::add);
    }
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
    if (delta.changed().length == 0 || watch == Watch.NOTHING) {
      return false;
    }
    if (watch == Watch.EVERYTHING || (watch == Watch.SNAPS && !snapsAreUnchanged.test(trip))) {
      return true;
    }
    Route route = trip.route(layout);
    Network network = trip.validated().network(map);
    return CostComparison.differ(route.cost(trip.position(), network), trip.cost())
        || (delta.improved().length > 0
            && trip.validated().seeksCheapest(network)
            && mayHaveCheaperRoute(trip, route, network));
  }

  /**
   * Whether the change may have opened a cheaper route. The switch margin is ignored for a route
   * that is known to be the best, because its answers must stop saying so.
   */
  private boolean mayHaveCheaperRoute(TrackedTrip trip, Route route, Network network) {
    double margin = trip.quality().best() ? 0 : trip.request().getSwitchMargin();
    double toBeat = trip.cost() * (1 - margin);
    int start = route.nodeAt(trip.position());
    if (isServedByTable(trip)) {
      long best = tables.table(requireNonNull(trip.tableKey())).weightFrom(start);
      return CostComparison.isLess(network.cost(best), toBeat);
    }
    int[] eased = improved(trip.validated().profile(map));
    if (eased.length > MAX_NODES_TO_TRY) {
      return true;
    }
    int[] goals = goalsOf(trip, route);
    for (int node : eased) {
      double rest = goals.length == 0 ? 0 : Double.POSITIVE_INFINITY;
      for (int goal : goals) {
        rest = Math.min(rest, leastCost(route, network, node, goal));
      }
      if (CostComparison.isLess(leastCost(route, network, start, node) + rest, toBeat)) {
        return true;
      }
    }
    return false;
  }

  /** The nodes at which a better route could end; none if they are many or not known here. */
  private int[] goalsOf(TrackedTrip trip, Route route) {
    if (trip.isChase() || trip.request().getSnap() > 0) {
      return new int[0];
    }
    String name = trip.request().getGoal();
    int[] goals = name == null ? new int[] {route.last().node()} : requireNonNull(map.goal(name));
    return goals.length > MAX_GOAL_PLACES ? new int[0] : goals;
  }

  private double leastCost(Route route, Network network, int from, int to) {
    return route.listsEveryNode()
        ? network.cost(network.lowerBound(from, to))
        : Math.max(0, layout.straightLine(from, to) - 2 * layout.nodeSpan())
            * network.leastCostPerLength();
  }

  /** Whether a table's weight at the agent is the cost of its best route. */
  private boolean isServedByTable(TrackedTrip trip) {
    TableKey key = trip.tableKey();
    return key != null
        && !key.isChase()
        && trip.validated().costsWhatTablesSay(layout)
        && tables.holds(key);
  }

  /** The nodes at which something opened or got cheaper. Any better route passes one of them. */
  private int[] improved(Profile profile) {
    return easedByProfile.computeIfAbsent(
        profile.id(), (int unused) -> layout.nodesAround(delta.improved(), profile));
  }

  private Profile widestProfile() {
    Profile widest = Profile.POINT;
    for (double radius : index.radii()) {
      try {
        widest = widest.orWider(layout.profile(radius));
      } catch (MapException e) {
        // That request has not been evaluated on this map yet, and will be refused.
      }
    }
    return widest;
  }
}
