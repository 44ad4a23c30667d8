package dev.wayfield.planner.trips;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Spot;
import dev.wayfield.planner.routing.Courses;
import dev.wayfield.planner.routing.Ends;
import dev.wayfield.planner.routing.Plan;
import dev.wayfield.planner.routing.Refusal;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.Router;
import dev.wayfield.planner.trips.Advice.Novelty;
import dev.wayfield.planner.trips.Advice.Way;
import dev.wayfield.search.SmoothCourse;
import org.jspecify.annotations.Nullable;

/**
 * One look at one request, on its map as it is now. It keeps to the path last sent while that is
 * good, and asks the router only when it cannot know that without.
 */
final class Navigator {
  private final Router router;
  private final Trip trip;
  private final RouteRequest request;
  private final StoredProgress progress;
  private final @Nullable LiveMap live;
  private final @Nullable AgentPosition target;
  private @Nullable Place from;
  private int viaPassed;
  private boolean snapped;

  /** The path last sent, with where the agent stands on it. */
  private record OnRoute(Route route, Spot spot, Route.Position position) {}

  /**
   * @param live null if there is no such map
   * @param target in a chase, the target's latest position
   */
  Navigator(Router router, Trip trip, @Nullable LiveMap live, @Nullable AgentPosition target) {
    this.router = router;
    this.trip = trip;
    this.request = trip.request();
    this.progress = trip.progress;
    this.live = live;
    this.target = target;
    this.from = trip.place();
    this.viaPassed = progress.getViaPassed();
  }

  /** Null if a chase's target moved, and the chaser's next step is plainly as good as before. */
  @Nullable Advice advise(Cause cause) {
    try {
      Ends ends = start();
      OnRoute sent = findOnRoute(ends);
      resolve(ends);
      if (cause == Cause.TARGET_MOVED && sent != null && keepsItsStep(ends, sent)) {
        return null;
      }
      return advise(ends, sent, cause);
    } catch (Refusal refusal) {
      Watch watch = canEditsLift(refusal.status()) ? Watch.EVERYTHING : Watch.NOTHING;
      return new Advice(refusal.status(), refusal.reason(), from, viaPassed, watch, null);
    }
  }

  /** Whether its places still snap to where its route has them. This changes nothing. */
  boolean snapsHold() {
    try {
      Ends ends = start();
      OnRoute sent = findOnRoute(ends);
      resolve(ends);
      return sent != null
          && isPlain(ends)
          && sent.position.equals(trip.position())
          && sent.route.serves(ends, sent.position, null);
    } catch (Refusal refusal) {
      return false;
    }
  }

  /** The statuses that need no look at the ground, in the contract's order. */
  private Ends start() {
    if (live == null) {
      throw new Refusal(Status.UNKNOWN_MAP, "there is no map '" + trip.wish.map() + "'");
    }
    trip.wish.profile(live);
    if (!trip.isUnderWay() || progress.getStatus() == Status.UNKNOWN_MAP) {
      trip.wish.checkFor(live);
    }
    if (request.getGoal() != null && live.goal(request.getGoal()) == null) {
      throw new Refusal(Status.UNKNOWN_GOAL, "the map has no goal '" + request.getGoal() + "'");
    }
    if (from == null) {
      throw new Refusal(Status.WAITING, "the agent's position is not known");
    }
    if (trip.isChase() && targetPlace() == null) {
      throw new Refusal(
          Status.WAITING, "'" + request.getChase() + "' is not known to be on the map");
    }
    if (progress.getElsewhere()) {
      throw new Refusal(Status.OFF_MAP, "the agent's position is on another map");
    }
    var ends = new Ends(trip.wish, live, from);
    if (!ends.starts().isEmpty()) {
      from = live.layout().place(ends.starts().get(0));
    }
    return ends;
  }

  private @Nullable Place targetPlace() {
    return target == null || target.getGone() || !trip.wish.map().equals(target.getMap())
        ? null
        : target.getAt();
  }

  private @Nullable OnRoute findOnRoute(Ends ends) {
    Route route = trip.route(ends.network().layout());
    for (int i = 0; route != null && i < ends.starts().size(); i++) {
      Route.Position position = route.find(ends.starts().get(i), trip.position());
      // A via is passed by going there, not by being snapped to the far side of it.
      if (position != null
          && (route.viaPassedAt(position) <= viaPassed
              || !ends.isSnapped()
              || (!ends.isTied() && isAtVia(route, position)))) {
        viaPassed = route.viaPassedAt(position);
        return new OnRoute(route, ends.starts().get(i), position);
      }
    }
    return null;
  }

  private boolean isAtVia(Route route, Route.Position position) {
    return position.mark() == 0 && route.viaPassedAt(position) == viaPassed + 1;
  }

  private void resolve(Ends ends) {
    try {
      ends.resolve(viaPassed, targetPlace());
    } finally {
      // An agent can pass a via while its goal is blocked.
      viaPassed = Math.max(viaPassed, ends.viaPassed());
      snapped = ends.isSnapped();
    }
  }

  private boolean keepsItsStep(Ends ends, OnRoute sent) {
    if (progress.getStatus() != Status.OK
        || request.getArriveWithin() > 0
        || !isPlain(ends)
        || !sent.route.goesByNodes()
        || sent.route.isEnd(sent.position)) {
      return false;
    }
    int next = sent.route.legs().get(sent.position.leg()).nodes()[(int) sent.position.mark() + 1];
    return router.isGoodChaseStep(ends, sent.spot.node(), next);
  }

  private Advice advise(Ends ends, @Nullable OnRoute sent, Cause cause) {
    double rest = sent == null ? Double.POSITIVE_INFINITY : sent.route.cost(sent.position, ends);
    if (sent == null
        || !Double.isFinite(rest)
        || (ends.startsAtGoal() && rest > 0)
        || (cause == Cause.POSITION && isBehindACorner(ends, sent))) {
      return adopt(ends, router.plan(ends), Novelty.NEW);
    }
    boolean repriced = cause == Cause.MAP_CHANGE && Costs.differ(rest, progress.getCost());
    boolean seeksCheapest = trip.wish.seeksCheapest(ends.network());
    boolean knownGood =
        !seeksCheapest
            || (progress.getBest()
                && cause == Cause.POSITION
                && !sent.position.isBefore(trip.position()));
    if (knownGood && isPlain(ends) && sent.route.serves(ends, sent.position, null)) {
      return (repriced || progress.getStatus() != Status.OK) && isBetweenCorners(sent)
          ? adopt(ends, router.plan(ends), Novelty.NEW)
          : keep(ends, sent, rest, null);
    }
    Plan fresh = router.plan(ends);
    if (!sent.route.serves(ends, sent.position, fresh)) {
      return adopt(ends, fresh, trip.isChase() && !repriced ? Novelty.RETARGETED : Novelty.NEW);
    }
    double noise = Courses.noise(ends.network(), sent.spot);
    boolean beaten =
        seeksCheapest && Costs.isLess(fresh.cost() + noise, rest * (1 - request.getSwitchMargin()));
    boolean leadsOutWorse =
        Costs.isLess(
            fresh.route().escapeCost(fresh.route().start(), ends) + noise,
            sent.route.escapeCost(sent.position, ends));
    boolean resent = repriced || status(fresh) != progress.getStatus();
    return beaten
            || leadsOutWorse
            || !leadsOutAsWell(ends, sent)
            || (resent && isBetweenCorners(sent))
        ? adopt(ends, fresh, Novelty.NEW)
        : keep(ends, sent, rest, fresh);
  }

  /** A way out must not come into the open and then enter a closure again. */
  private static boolean leadsOutAsWell(Ends ends, OnRoute sent) {
    if (!ends.isCaught() || !sent.route.goesByNodes()) {
      return true;
    }
    int[] wayOut = sent.route.legs().get(0).nodes();
    for (int i = (int) sent.position.mark(); i < wayOut.length - 1; i++) {
      if (ends.network().isOpen(wayOut[i])) {
        return false;
      }
    }
    return true;
  }

  /** A path must start at a cell's centre, and a smooth line passes beside most of those. */
  private static boolean isBetweenCorners(OnRoute sent) {
    return sent.route.legs().get(0) instanceof SmoothCourse && sent.position.mark() % 1 != 0;
  }

  /** Beside a smooth line, the way to its end can be barred though the line is free. */
  private static boolean isBehindACorner(Ends ends, OnRoute sent) {
    return !ends.isCaught()
        && sent.route.legs().get(sent.position.leg()) instanceof SmoothCourse course
        && !course.seesNextCorner(ends.network(), sent.spot, sent.position.mark());
  }

  /** Whether a route that serves these ends needs no other to be judged against. */
  private static boolean isPlain(Ends ends) {
    return !ends.isCaught() && !ends.isTied() && ends.isGoalOpen();
  }

  private Advice adopt(Ends ends, Plan plan, Novelty novelty) {
    Route route = plan.route();
    var way =
        new Way(
            route,
            route.start(),
            ends.network().layout().place(route.last()),
            plan.cost(),
            plan.isExact(),
            !route.escapes(),
            plan.source(),
            plan.shortfall() == null ? ends.tableKey() : null,
            novelty);
    return conclude(ends, plan.start(), way, plan);
  }

  /** Keeps the path last sent. {@code rival} is the route it was compared with, if any. */
  private Advice keep(Ends ends, OnRoute sent, double rest, @Nullable Plan rival) {
    // A new map can make its heuristic overestimate, and then no shortcut is looked for.
    boolean best = progress.getBest() && trip.wish.seeksCheapest(ends.network());
    boolean exact = progress.getExact() && best;
    Source source = progress.getSource();
    if (rival != null) {
      double noise = Courses.noise(ends.network(), sent.spot);
      best = !ends.isCaught() && !Costs.isLess(rival.cost() + noise, rest);
      exact = best && rival.isExact();
      source = best ? rival.source() : source;
    }
    var way =
        new Way(
            sent.route,
            sent.position,
            ends.network().layout().place(sent.route.last()),
            rest,
            exact,
            best,
            source,
            rival == null || rival.shortfall() == null ? ends.tableKey() : null,
            Novelty.KEPT);
    return conclude(ends, sent.spot, way, rival);
  }

  private Advice conclude(Ends ends, Spot start, Way way, @Nullable Plan plan) {
    Layout layout = ends.network().layout();
    Refusal shortfall = plan == null ? null : plan.shortfall();
    Status status = shortfall == null && hasArrived(way) ? Status.ARRIVED : status(plan);
    return new Advice(
        status,
        shortfall == null ? null : shortfall.reason(),
        layout.place(start),
        way.route().viaPassedAt(way.position()),
        watch(ends, shortfall),
        way);
  }

  private static Status status(@Nullable Plan plan) {
    return plan == null || plan.shortfall() == null ? Status.OK : plan.shortfall().status();
  }

  private boolean hasArrived(Way way) {
    double within = request.getArriveWithin();
    return way.route().isEnd(way.position())
        || (within > 0 && !Costs.isLess(within, way.route().length(way.position())));
  }

  private Watch watch(Ends ends, @Nullable Refusal shortfall) {
    if (shortfall != null || !isPlain(ends)) {
      return Watch.EVERYTHING;
    }
    return snapped ? Watch.SNAPS : Watch.ROUTE;
  }

  private boolean canEditsLift(Status status) {
    return switch (status) {
      case BLOCKED_START, BLOCKED_GOAL, UNREACHABLE -> true;
      case OFF_MAP -> request.getSnap() > 0;
      default -> false;
    };
  }
}
