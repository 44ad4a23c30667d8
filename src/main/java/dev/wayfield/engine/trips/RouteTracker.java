package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.router.FoundRoute;
import dev.wayfield.engine.router.Preconditions;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RouteResult;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.engine.trips.RouteDecision.Continuity;
import dev.wayfield.engine.trips.RouteDecision.NoRoute;
import dev.wayfield.engine.trips.RouteDecision.Quality;
import dev.wayfield.engine.trips.RouteDecision.Routed;
import dev.wayfield.engine.trips.RouteDecision.StepStillGood;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.path.Waypoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides a trip's route on its map as it is now, and changes nothing in the trip. It keeps to the
 * route last sent while that is good, and calls the router only if it cannot tell otherwise.
 */
final class RouteTracker {
  private final MapRepository maps;
  private final TableCache tables;
  private final ChaseTargets targets;
  private final TripCoordinator coordinator;
  private final Router router;

  RouteTracker(PlannerContext context, ChaseTargets targets, TripCoordinator coordinator) {
    this.coordinator = coordinator;
    this.maps = context.maps();
    this.tables = context.tables();
    this.targets = targets;
    router = Router.withTables(tables, context.hierarchies(), context.budget().meter());
  }

  /** {@code previous} is the position before a new one, if that was on the trip's map. */
  RouteDecision decide(TrackedTrip trip, Cause cause, @Nullable Place previous) {
    LiveMap map = maps.get(trip.map(), trip.request().getProfile());
    Place from = trip.lastPosition().place();
    Place target = targetOf(trip);
    Optional<Refusal> refusal = checkPreconditions(trip, map, from, target);
    if (refusal.isPresent()) {
      Approach kept =
          cause == Cause.POSITION || map == null
              ? Approach.UNKNOWN
              : ApproachTracker.approachAt(trip, map.layout(), trip.position())
                  .facing(trip.heading());
      return noRoute(
          trip, refusal.get(), from, TripProgress.of(trip.viaPassed(), kept), Watch.EVERYTHING);
    }
    TripLocator.Location location =
        new TripLocator(trip, requireNonNull(map), router, requireNonNull(from), approachOf(trip))
            .locate(cause == Cause.POSITION, previous, target);
    Waypoints waypoints = location.waypoints();
    refusal = waypoints.resolve(location.viaPassed());
    TripProgress progress = progress(location);
    if (refusal.isPresent()) {
      return noRoute(trip, refusal.get(), waypoints.startPlace(), progress, Watch.PLACES);
    }
    if (location.sent().isEmpty()) {
      return reroute(trip, waypoints, progress);
    }
    RouteMatch sent = location.sent().get();
    if (cause == Cause.TARGET_MOVED && isChaseStepStillGood(trip, waypoints, sent)) {
      return new StepStillGood();
    }
    // An agent that drops its heading may now turn round, which its route did not consider.
    boolean advanced =
        cause == Cause.POSITION
            && !location.turnedAway()
            && (!sent.position().isBefore(trip.position()) || progress.isSetBack())
            && !sent.mayTurnRoundAtWaypoint()
            && (previous == null || previous.getHeading() == null || from.getHeading() != null);
    return keepOrReplace(
        trip, waypoints, progress, sent, cause, advanced || cause == Cause.TRAFFIC);
  }

  /** Later evaluations start from the point that a noisy position was matched to. */
  private static TripProgress progress(TripLocator.Location location) {
    Waypoints waypoints = location.waypoints();
    if (!waypoints.startsOnPath()) {
      return TripProgress.of(waypoints.viaPassed(), waypoints.approach());
    }
    boolean isSetBack =
        !waypoints.shaper().movesFreely()
            && waypoints.validated().tolerance(waypoints.network().layout()) > 0
            && location.sent().filter(match -> match.lag() > 0).isPresent();
    Place matched = waypoints.startPlace();
    // The agent named no node, so it must not move with one when the map is replaced.
    matched.setNode(null);
    matched.setHeading(location.heading());
    return new TripProgress(
        waypoints.viaPassed(),
        matched,
        location.sent().map(RouteMatch::lag).orElse(0.0),
        isSetBack,
        waypoints.approach());
  }

  /** Whether a trip's places still snap to where its route has them. This takes no search. */
  boolean snapsAreUnchanged(TrackedTrip trip) {
    LiveMap map = maps.get(trip.map(), trip.request().getProfile());
    Place from = trip.lastPosition().place();
    Place target = targetOf(trip);
    if (checkPreconditions(trip, map, from, target).isPresent()) {
      return false;
    }
    TripLocator.Location location =
        new TripLocator(trip, requireNonNull(map), router, requireNonNull(from), approachOf(trip))
            .locate(false, null, target);
    Waypoints waypoints = location.waypoints();
    return location
        .sent()
        .filter(sent -> sent.position().equals(trip.position()))
        .filter(sent -> waypoints.resolve(location.viaPassed()).isEmpty())
        .filter(sent -> waypoints.areOpenAndUnambiguous())
        .filter(sent -> sent.leadsTo(waypoints.goal(), waypoints))
        .isPresent();
  }

  /** Where its chase's target is, or the place of its named goal that it must end at. */
  private @Nullable Place targetOf(TrackedTrip trip) {
    return trip.isCoordinated() && trip.request().getGoal() != null
        ? coordinator.berthOf(trip.map(), trip.label().agent())
        : targets.placeOf(trip);
  }

  private @Nullable Approach approachOf(TrackedTrip trip) {
    return trip.isCoordinated() ? coordinator.approachOf(trip.map(), trip.label().agent()) : null;
  }

  private static Optional<Refusal> checkPreconditions(
      TrackedTrip trip, @Nullable LiveMap map, @Nullable Place from, @Nullable Place target) {
    if (map == null) {
      return Optional.of(new Refusal(Status.UNKNOWN_MAP, "there is no map '" + trip.map() + "'"));
    }
    boolean isNew = !trip.isUnderWay() || trip.hasStatus(Status.UNKNOWN_MAP);
    boolean isElsewhere = trip.lastPosition().isOnAnotherMap();
    return Preconditions.check(
        trip.validated(), map, isNew, isElsewhere ? null : from, isElsewhere, target);
  }

  /** Asks only the chase's table, so that a target's move costs most of its chasers no route. */
  private boolean isChaseStepStillGood(TrackedTrip trip, Waypoints waypoints, RouteMatch sent) {
    if (!trip.hasStatus(Status.OK)
        || trip.request().getArriveWithin() > 0
        || !waypoints.areOpenAndUnambiguous()
        || !sent.route().listsEveryNode()
        || sent.point().edge() != null
        || waypoints.goal().nodes().length != 1
        || sent.route().last().edge() != null
        || sent.route().isEnd(sent.position())) {
      return false;
    }
    TableKey key = waypoints.tableKey();
    return key != null
        && key.isChase()
        && waypoints.network().isLive()
        && tables.holds(key)
        && tables
            .chaseTable(key, waypoints.goal().nodes()[0])
            .isGoodStep(sent.point().node(), sent.nextNode());
  }

  /** For an agent that is on the route last sent. */
  private RouteDecision keepOrReplace(
      TrackedTrip trip,
      Waypoints waypoints,
      TripProgress progress,
      RouteMatch sent,
      Cause cause,
      boolean advanced) {
    double cost = waypoints.remainingCost(sent.route(), sent.position());
    if (!Double.isFinite(cost)
        || (waypoints.startsAtGoal() && !sent.route().isEnd(sent.position()))
        || (cause == Cause.POSITION && sent.isBehindCorner(waypoints))) {
      return reroute(trip, waypoints, progress);
    }
    boolean seeksCheapest = trip.validated().seeksCheapest(waypoints.network());
    Quality known = trip.quality();
    // The rest of a best route is a best route, so moving along it needs no search.
    boolean stillBest = known.best() && advanced;
    if ((stillBest || !seeksCheapest)
        && waypoints.areOpenAndUnambiguous()
        && sent.leadsTo(waypoints.goal(), waypoints)) {
      if ((isCostChanged(trip, waypoints, cause, cost) || !trip.hasStatus(Status.OK))
          && !sent.canBeResent()) {
        return reroute(trip, waypoints, progress);
      }
      // On a new map the request's heuristic may overestimate. Then the route is not known as best.
      boolean best = known.best() && seeksCheapest;
      var quality = new Quality(known.source(), best, best && known.exact());
      return Routed.of(waypoints, progress, sent, cost, quality, Continuity.KEPT, null);
    }
    Waypoint guessedGoal = waypoints.goal();
    RouteResult result = router.route(waypoints);
    if (!(result instanceof FoundRoute rival)) {
      return cutOff(trip, (Refusal) result, waypoints, progress);
    }
    // A search may move a goal that the agent stops short of, and with it the last turn.
    double rest =
        waypoints.goal().equals(guessedGoal)
            ? cost
            : waypoints.remainingCost(sent.route(), sent.position());
    return compare(
        trip, waypoints, progress, sent, rest, isCostChanged(trip, waypoints, cause, rest), rival);
  }

  private static boolean isCostChanged(
      TrackedTrip trip, Waypoints waypoints, Cause cause, double cost) {
    return cause == Cause.MAP_CHANGE
        && CostComparison.differ(cost / waypoints.costUnit(), trip.cost());
  }

  /** Chooses between the route last sent, whose rest has this cost, and one just found. */
  private static Routed compare(
      TrackedTrip trip,
      Waypoints waypoints,
      TripProgress progress,
      RouteMatch sent,
      double cost,
      boolean costChanged,
      FoundRoute rival) {
    if (!sent.leadsTo(rival.end(), waypoints)) {
      boolean retargeted = trip.isChase() && !costChanged;
      return Routed.adopt(
          waypoints, progress, rival, retargeted ? Continuity.RETARGETED : Continuity.NEW);
    }
    double tolerance = waypoints.shaper().costTolerance(waypoints.network(), sent.point());
    double rivalCost = rival.cost() + tolerance;
    boolean isCheaper =
        trip.validated().seeksCheapest(waypoints.network())
            && CostComparison.isLess(rivalCost, cost * (1 - trip.request().getSwitchMargin()));
    boolean exitsSooner =
        (waypoints.isExiting(sent.route(), sent.position()) && !rival.route().hasExitLeg())
            || CostComparison.isLess(
                waypoints.exitCost(rival.route(), rival.route().start()) + tolerance,
                waypoints.exitCost(sent.route(), sent.position()));
    Refusal shortfall = rival.shortfall();
    boolean needsResending =
        costChanged || !trip.hasStatus(shortfall == null ? Status.OK : shortfall.status());
    if (isCheaper
        || exitsSooner
        || sent.reentersClosure(waypoints)
        || (needsResending && !sent.canBeResent())) {
      return Routed.adopt(waypoints, progress, rival, Continuity.NEW);
    }
    boolean best =
        !waypoints.isExiting(sent.route(), sent.position())
            && !CostComparison.isLess(rivalCost, cost);
    Source source = best ? rival.source() : trip.quality().source();
    var quality = new Quality(source, best, best && rival.exact());
    return Routed.of(waypoints, progress, sent, cost, quality, Continuity.KEPT, shortfall);
  }

  private RouteDecision reroute(TrackedTrip trip, Waypoints waypoints, TripProgress progress) {
    RouteResult result = router.route(waypoints);
    return result instanceof FoundRoute found
        ? Routed.adopt(waypoints, progress, found, Continuity.NEW)
        : cutOff(trip, (Refusal) result, waypoints, progress);
  }

  private static NoRoute cutOff(
      TrackedTrip trip, Refusal refusal, Waypoints waypoints, TripProgress progress) {
    // The ways out of a closure depend on all of it, however large.
    Watch watch = waypoints.startsInClosure() ? Watch.EVERYTHING : Watch.REACH;
    return noRoute(trip, refusal, waypoints.startPlace(), progress, watch);
  }

  private static NoRoute noRoute(
      TrackedTrip trip, Refusal refusal, @Nullable Place from, TripProgress progress, Watch watch) {
    boolean editsCanHelp =
        switch (refusal.status()) {
          case BLOCKED_START, BLOCKED_GOAL, UNREACHABLE -> true;
          case OFF_MAP -> trip.request().getSnap() > 0;
          default -> false;
        };
    return new NoRoute(refusal, from, progress, editsCanHelp ? watch : Watch.NOTHING);
  }
}
