package dev.wayfield.engine.router;

import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.NearestInReach;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.ReachableNodes;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The search for one route. It joins legs: out of a closure, to each via, and to the goal or as
 * near to it as the agent can get.
 */
final class RouteSearch {
  /** Several seconds' worth. One search on the largest map takes less, but many vias may not. */
  private static final long MAX_WORK = 80_000_000;

  private static final Refusal UNREACHABLE =
      new Refusal(Status.UNREACHABLE, "no open way leads to the goal");
  private static final Refusal TOO_MUCH_WORK =
      new Refusal(Status.FAILED, "the route takes too much searching; ask for it in parts");

  private final Waypoints waypoints;
  private final Network network;
  private final LegFinder legs;

  /** Null if all turns are free. */
  private final @Nullable TurnLegFinder turnLegs;

  private final ClosureExits exits;
  private final WorkMeter meter;
  private final long workLimit;

  /** Set on meeting a limit of work. From then on, every step finds nothing and does no work. */
  private @Nullable Refusal overBudget;

  RouteSearch(
      Waypoints waypoints,
      LegFinder legs,
      @Nullable TurnLegFinder turnLegs,
      ClosureExits exits,
      WorkMeter meter) {
    this.waypoints = waypoints;
    this.network = waypoints.network();
    this.legs = legs;
    this.turnLegs = turnLegs;
    this.exits = exits;
    this.meter = meter;
    this.workLimit = meter.total() + MAX_WORK;
  }

  RouteResult run() {
    if (waypoints.isGoalOpen()) {
      Optional<PartialRoute> whole = routeTo(waypoints.goal());
      if (whole.isEmpty() && overBudget == null && waypoints.stopsShort()) {
        moveWaypointsIntoReach();
        whole = routeTo(waypoints.goal());
      }
      if (whole.isPresent()) {
        return whole.get().complete(waypoints.viaPassed(), waypoints.goal(), null);
      }
    }
    Refusal shortfall = waypoints.blockedGoal().orElse(UNREACHABLE);
    if (overBudget == null && waypoints.validated().request().getPartial()) {
      Waypoint nearest = nearestReachable();
      Optional<PartialRoute> partial =
          nearest.nodes().length == 0 ? Optional.empty() : routeTo(nearest);
      if (partial.isPresent()) {
        return partial.get().complete(waypoints.viaPassed(), nearest, shortfall);
      }
    }
    return overBudget == null ? shortfall : overBudget;
  }

  private Optional<PartialRoute> routeTo(Waypoint end) {

    // On an edge that is closed in one direction, the agent takes the other if that has a route.
    Optional<PartialRoute> open = throughVias(openStarts(), end);
    return open.isEmpty() && overBudget == null && waypoints.startsInClosure()
        ? routeOutOfClosure(end)
        : open;
  }

  private List<PartialRoute> openStarts() {
    List<PartialRoute> starts = new ArrayList<>(1);
    for (Snap start : waypoints.starts()) {
      if (SnapSeeds.isOpen(network, start)) {
        starts.add(PartialRoute.at(start, waypoints.approach()));
      }
    }
    return starts;
  }

  /** Of the nearest exits from which there is a route, takes the one whose route is cheapest. */
  private Optional<PartialRoute> routeOutOfClosure(Waypoint end) {
    ClosureExits.Search search = searchExits();
    PathShaper.ExitLegs exitLegs =
        waypoints.shaper().exitLegs(search, waypoints.pathOptions(), meter);
    var deadEnds = new ReachableNodes(network, meter);
    for (List<Leg> tied = exitLegs.next(); !tied.isEmpty(); tied = exitLegs.next()) {
      Optional<PartialRoute> best = Optional.empty();
      for (Leg leg : tied) {
        int exit = leg.last().node();
        if (deadEnds.contains(exit)) {
          continue;
        }
        Optional<PartialRoute> whole = throughVias(List.of(leaveBy(leg, search)), end);
        if (whole.isPresent()) {
          best = whole.get().orCheaper(best);
        } else if (overBudget != null) {
          return Optional.empty();
        } else if (!hasSequences() && network.arcsShowAllLimits()) {
          deadEnds.addSource(exit);
        }
      }
      if (best.isPresent()) {
        return best;
      }
    }
    return Optional.empty();
  }

  private PartialRoute leaveBy(Leg leg, ClosureExits.Search search) {
    PartialRoute out =
        PartialRoute.ofExitLeg(search.start(), leg, leg.cost(search.withoutClosures(), 0));
    return turnLegs == null ? out : turnLegs.withTurnsOf(leg, out);
  }

  private Optional<PartialRoute> throughVias(List<PartialRoute> starts, Waypoint end) {
    List<PartialRoute> prefixes = pastVias(starts);
    if (turnLegs == null) {
      return extend(prefixes, end);
    }
    return mayGoOn(prefixes)
        ? turnLegs.toEnd(prefixes, end, waypoints.headingAt(end))
        : Optional.empty();
  }

  /** Keeps the cheapest prefix to each point that a via snapped to, since any may prove best. */
  private List<PartialRoute> pastVias(List<PartialRoute> starts) {
    List<PartialRoute> prefixes = starts;
    for (Waypoint via : waypoints.vias()) {
      prefixes = past(prefixes, via.points());
    }
    return prefixes;
  }

  private List<PartialRoute> past(List<PartialRoute> prefixes, List<Snap> points) {
    List<PartialRoute> longer = new ArrayList<>();
    for (Snap point : points) {
      Waypoint stop = Waypoint.at(network.layout(), List.of(point));
      if (turnLegs == null) {
        extend(prefixes, stop).ifPresent(prefix -> longer.add(prefix.stoppingAt(point)));
      } else if (mayGoOn(prefixes)) {
        turnLegs.toVia(prefixes, stop).forEach(prefix -> longer.add(prefix.stoppingAt(point)));
      }
    }
    return longer;
  }

  private boolean mayGoOn(List<PartialRoute> prefixes) {
    if (overBudget == null && !prefixes.isEmpty() && meter.total() > workLimit) {
      overBudget = TOO_MUCH_WORK;
    }
    return overBudget == null && !prefixes.isEmpty();
  }

  /** The cheapest way to a waypoint that goes on from one of the prefixes. */
  private Optional<PartialRoute> extend(List<PartialRoute> prefixes, Waypoint to) {
    Optional<PartialRoute> best = Optional.empty();
    for (int i = 0; i < prefixes.size() && mayGoOn(prefixes); i++) {
      LegResult result = findLeg(prefixes.get(i).end(), to);
      if (result instanceof LegResult.Found found) {
        best = prefixes.get(i).then(found).orCheaper(best);
      } else if (result instanceof LegResult.OverBudget stopped) {
        overBudget = new Refusal(Status.FAILED, stopped.reason());
      }
    }
    return overBudget == null ? best : Optional.empty();
  }

  /** Two points of one edge are joined along it, unless the way round by its ends is cheaper. */
  private LegResult findLeg(Snap from, Waypoint to) {
    LegResult result = legs.find(waypoints, from, to);
    if (result instanceof LegResult.Found found) {
      result = waypoints.shaper().amend(network, found, from, to, meter);
    }
    Optional<Leg> direct = waypoints.shaper().direct(network, from, to);
    if (direct.isEmpty()) {
      return result;
    }
    double cost = direct.get().cost(network, 0);
    if (result instanceof LegResult.Found round) {
      return round.cost() < cost
          ? round
          : new LegResult.Found(direct.get(), cost, round.exact(), round.fromTable());
    }
    return new LegResult.Found(direct.get(), cost, true, false);
  }

  /** Where a partial route ends: of the points that it can reach, those nearest to the goal. */
  private Waypoint nearestReachable() {
    if (!network.arcsShowAllLimits()) {
      List<Snap> origins = pastVias(allStarts()).stream().map(PartialRoute::end).toList();
      return Waypoint.at(
          network.layout(), NearestInReach.find(network, origins, waypoints.goalPlaces(), meter));
    }
    IntPredicate reachable =
        turnLegs != null && hasSequences()
            ? turnLegs.reachableFrom(pastVias(allStarts()))::get
            : reachPastVias().nodes::contains;
    IntPredicate counted =
        node -> {
          meter.add(1);
          return reachable.test(node);
        };
    Layout layout = network.layout();
    List<Place> goal = waypoints.goalPlaces();
    return Waypoint.at(layout, NearestPoints.find(layout, goal, Double.POSITIVE_INFINITY, counted));
  }

  /** Moves the places that a large agent stops short of to the nearest that it can get to. */
  private void moveWaypointsIntoReach() {
    if (!hasSequences() && network.arcsShowAllLimits()) {
      waypoints.moveGoalInto(reachPastVias()::includes);
      return;
    }
    List<PartialRoute> prefixes = allStarts();
    for (int i = 0; i < waypoints.vias().size(); i++) {
      waypoints.moveViaInto(i, reachableAfter(prefixes));
      prefixes = past(prefixes, waypoints.vias().get(i).points());
    }
    waypoints.moveGoalInto(reachableAfter(prefixes));
  }

  private Predicate<Snap> reachableAfter(List<PartialRoute> prefixes) {
    return point -> !past(prefixes, List.of(point)).isEmpty();
  }

  /**
   * What the last leg can reach. On the way, it moves the vias that a large agent cannot get to.
   */
  private ReachablePoints reachPastVias() {
    var reach = new ReachablePoints(waypoints, meter, waypoints.starts(), reachableFromStart());
    for (int i = 0; i < waypoints.vias().size(); i++) {
      waypoints.moveViaInto(i, reach::includes);
      reach = reach.past(waypoints.vias().get(i));
    }
    return reach;
  }

  private ReachableNodes reachableFromStart() {
    var reachable = new ReachableNodes(network, meter);
    if (waypoints.startsInClosure()) {
      ClosureExits.Search search = searchExits();
      for (int[] tied = search.next(); tied.length > 0; tied = search.next()) {
        Arrays.stream(tied).map(search::nodeOf).forEach(reachable::addSource);
      }
    } else {
      waypoints.starts().forEach(reachable::addSource);
    }
    return reachable;
  }

  /** The open starts, and every way out of a closure. */
  private List<PartialRoute> allStarts() {
    List<PartialRoute> starts = openStarts();
    if (waypoints.startsInClosure()) {
      ClosureExits.Search search = searchExits();
      PathShaper.ExitLegs exitLegs =
          waypoints.shaper().exitLegs(search, waypoints.pathOptions(), meter);
      for (List<Leg> tied = exitLegs.next(); !tied.isEmpty(); tied = exitLegs.next()) {
        tied.forEach(leg -> starts.add(leaveBy(leg, search)));
      }
    }
    return starts;
  }

  private ClosureExits.Search searchExits() {
    Snap start = waypoints.starts().get(0);
    RouteTurns turns = waypoints.turns();
    return turns == null
        ? exits.search(network, waypoints.withoutClosures(), start)
        : exits.search(
            network, turns.costs().on(waypoints.withoutClosures()), start, waypoints.approach());
  }

  /** If so, where an agent can get to depends on more than the node that it is at. */
  private boolean hasSequences() {
    RouteTurns turns = waypoints.turns();
    return turns != null && turns.costs().hasSequences();
  }
}
