package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Delta;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Network;
import dev.wayfield.map.Profile;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.routing.TableKey;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The trips that one edit of a map concerns. The indexes offer candidates, so that the work follows
 * what the edit touches. Then {@link #concerns} picks among them by logical state alone.
 */
final class Impact {
  /** With more nodes to pass than this, asking whether any could help takes as long as a search. */
  private static final int MAX_NODES_TO_TRY = 4096;

  /** With more places than this, a goal is taken to be near everywhere. */
  private static final int MAX_GOAL_PLACES = 16;

  private final String map;
  private final LiveMap live;
  private final Layout layout;
  private final Delta delta;
  private final TripIndex index;
  private final TableCache tables;
  private final Predicate<Trip> snapsHold;
  private final Profile widest;

  /** A route that passes none of these nodes costs what it did. */
  private final int[] touched;

  private final Int2ObjectOpenHashMap<int[]> easedByProfile = new Int2ObjectOpenHashMap<>();

  Impact(
      String map,
      LiveMap live,
      Delta delta,
      TripIndex index,
      TableCache tables,
      Predicate<Trip> snapsHold) {
    this.map = map;
    this.live = live;
    this.layout = live.layout();
    this.delta = delta;
    this.index = index;
    this.tables = tables;
    this.snapsHold = snapsHold;
    widest = widestProfile();
    touched = layout.nodesAround(delta.changed(), widest);
  }

  /** In ticket order. */
  List<Trip> trips() {
    Set<Trip> candidates = new ObjectOpenHashSet<>();
    delta.names().forEach(name -> candidates.addAll(index.headingFor(name)));
    if (delta.changed().length > 0) {
      candidates.addAll(index.watchingMoreThanRoute());
      var regions = new BitSet();
      for (int node : touched) {
        regions.set(layout.regionOf(node));
      }
      if (delta.eased().length > 0) {
        addFollowersOfLoweredTables(regions, candidates);
        addSearchTrips(eased(widest), candidates);
      }
      Consumer<Trip> offer =
          trip -> {
            if (delta.eased().length > 0 || trip.mayPass(touched, layout)) {
              candidates.add(trip);
            }
          };
      regions.stream().forEach(region -> index.regions.forEachIn(region, offer));
    }
    return candidates.stream().filter(this::concerns).sorted(Trip.BY_TICKET).toList();
  }

  private void addFollowersOfLoweredTables(BitSet regions, Set<Trip> candidates) {
    for (TableKey key : tables.tablesOf(map)) {
      Set<Trip> followers = index.followers(key);
      if (!followers.isEmpty() && !tables.repair(key, node -> regions.set(layout.regionOf(node)))) {
        candidates.addAll(followers);
      }
    }
  }

  private void addSearchTrips(int[] eased, Set<Trip> candidates) {
    if (eased.length > MAX_NODES_TO_TRY) {
      candidates.addAll(index.all());
    } else {
      Network network = live.network();
      index.gains.forEachNear(
          eased,
          network,
          trip -> trip.wish.seeksCheapest(network) && !isServedByTable(trip),
          candidates::add);
    }
  }

  private boolean concerns(Trip trip) {
    // One that is owed a look will see this edit then.
    if (!trip.isUnderWay() || trip.isOwed()) {
      return false;
    }
    String goal = trip.request().getGoal();
    if (goal != null && delta.names().contains(goal)) {
      return true;
    }
    Watch watch = trip.progress.getWatch();
    if (delta.changed().length == 0 || watch == Watch.NOTHING) {
      return false;
    }
    if (watch == Watch.EVERYTHING || (watch == Watch.SNAPS && !snapsHold.test(trip))) {
      return true;
    }
    Route route = requireNonNull(trip.route(layout));
    Network network = trip.wish.network(live);
    return Costs.differ(route.cost(trip.position(), network), trip.progress.getCost())
        || (delta.eased().length > 0
            && trip.wish.seeksCheapest(network)
            && mayGain(trip, route, network));
  }

  /** Whether a route may have opened that beats this one, or that ends its claim to be the best. */
  private boolean mayGain(Trip trip, Route route, Network network) {
    double margin = trip.progress.getBest() ? 0 : trip.request().getSwitchMargin();
    double toBeat = trip.progress.getCost() * (1 - margin);
    int start = route.nodeAt(trip.position());
    if (isServedByTable(trip)) {
      long best = tables.table(requireNonNull(trip.tableKey())).weightFrom(start);
      return Costs.isLess(network.cost(best), toBeat);
    }
    int[] eased = eased(trip.wish.profile(live));
    if (eased.length > MAX_NODES_TO_TRY) {
      return true;
    }
    int[] goals = goalsOf(trip, route);
    for (int node : eased) {
      double rest = goals.length == 0 ? 0 : Double.POSITIVE_INFINITY;
      for (int goal : goals) {
        rest = Math.min(rest, leastCost(route, network, node, goal));
      }
      if (Costs.isLess(leastCost(route, network, start, node) + rest, toBeat)) {
        return true;
      }
    }
    return false;
  }

  /** The nodes at which a better route could end; none if they are many or not known here. */
  private int[] goalsOf(Trip trip, Route route) {
    if (trip.isChase() || trip.request().getSnap() > 0) {
      return new int[0];
    }
    String name = trip.request().getGoal();
    int[] goals = name == null ? new int[] {route.last().node()} : requireNonNull(live.goal(name));
    return goals.length > MAX_GOAL_PLACES ? new int[0] : goals;
  }

  private double leastCost(Route route, Network network, int from, int to) {
    return route.goesByNodes()
        ? network.cost(network.lowerBound(from, to))
        : Math.max(0, layout.straightLine(from, to) - 2 * layout.nodeSpan())
            * network.leastCostPerLength();
  }

  /** Whether a table's weight at the agent is the cost of its best route. */
  private boolean isServedByTable(Trip trip) {
    TableKey key = trip.tableKey();
    return key != null
        && !key.isChase()
        && trip.wish.goesStraightDownTables(layout)
        && tables.holds(key);
  }

  /** Any better route passes one of these. */
  private int[] eased(Profile profile) {
    return easedByProfile.computeIfAbsent(
        profile.id(), (int unused) -> layout.nodesAround(delta.eased(), profile));
  }

  private Profile widestProfile() {
    Profile widest = Profile.POINT;
    for (double radius : index.radii()) {
      try {
        widest = widest.orWider(layout.profile(radius));
      } catch (MapException e) {
        // That request has not been looked at on this map yet, and will be refused.
      }
    }
    return widest;
  }
}
