package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.EXACT_IS_CHEAPEST;
import static dev.wayfield.simulation.Invariant.GOOD_PATH_IS_KEPT;
import static dev.wayfield.simulation.Invariant.NEXT_STEP_IS_ON_ROUTE;
import static dev.wayfield.simulation.Invariant.NO_MISSING_PUSH;
import static dev.wayfield.simulation.Invariant.NO_NEEDLESS_PUSH;
import static dev.wayfield.simulation.Invariant.STATUS_IS_RIGHT;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Promises 3 to 5 for one trip: when it must be answered, when it may be, and with which path. */
final class TripChecker {
  /** With these statuses, a trip need not remember how its agent came. */
  private static final Set<Status> NOT_UNDER_WAY =
      Set.of(Status.UNKNOWN_MAP, Status.UNKNOWN_GOAL, Status.WAITING, Status.OFF_MAP);

  private List<ReferenceProgress> possibilities = List.of(ReferenceProgress.START);
  private ObservedAnswer last;

  /** The path last sent, or null if it was empty or the trip asks for none. */
  private List<Place> path;

  /** In a chase, the target has moved, or snapped elsewhere, since that path was sent. */
  private boolean stale;

  /** The agent has been inside a closure since then, so that the path was not open throughout. */
  private boolean wasCaught;

  private ReferenceLayout layout;

  /** The map has been replaced since the path was sent. */
  private boolean wasRedrawn;

  /**
   * The agent may have skipped along a path that the checker has not seen, so nothing says how it
   * came.
   */
  private boolean mayHaveSkipped;

  /** The trip's routes can no longer be judged. */
  private boolean isBlind;

  /** Noise may have put the agent behind its furthest point of a path on a graph. */
  private boolean mayBeSetBack;

  /** The map as the agent saw it before this event, or null if there was none. */
  private ReferenceNetwork network;

  /** See {@link SentPath#cuts}. */
  private final Set<Place> cuts = new HashSet<>();

  /** The agent's last position, or null if that was not on the trip's map. */
  private Place previous;

  /**
   * Checks the answer that one event caused for the trip.
   *
   * @param reply null if it said nothing
   */
  void check(Cause cause, RequestSnapshot query, ObservedAnswer reply) {
    mayHaveSkipped |= cause == Cause.POSITION && mayHaveSkippedAhead(query);
    isBlind |= mayHaveSkipped && query.paysForTurns();
    if (isBlind) {
      return;
    }
    stale |= cause == Cause.TARGET_MOVED;
    if (cause == Cause.POSITION) {
      mayBeSetBack =
          query.isOnItsMap()
              && !query.map().layout.isGrid()
              && query.tolerance() > 0
              && (reply == null || (reply.path() == null && !reply.exact()));
    }
    if (cause == Cause.MAP_CHANGE && query.map() != null) {
      possibilities =
          possibilities.stream()
              .flatMap(one -> one.afterChangeOf(query.map().layout))
              .distinct()
              .toList();
    }
    if (network != null
        && query.map() != null
        && !network.turns.dependOnAllThat(query.network().turns)) {
      possibilities =
          possibilities.stream().flatMap(ReferenceProgress::forgetting).distinct().toList();
    }
    SentPath sent = path == null || query.map() == null ? null : new SentPath(path, cuts, query);
    Set<ReferenceProgress> survivors = new LinkedHashSet<>();
    Map<RequestSnapshot, List<ExpectedAnswer>> outcomes = new HashMap<>();
    Violation first = null;
    for (ReferenceProgress progress : readings(cause, query, sent, reply)) {
      RequestSnapshot there = query.standingAt(progress.standsAt()).coming(progress.came());
      for (NumberedPath rest : rests(there, sent, progress)) {
        for (RequestSnapshot now : judgedAs(there, progress, rest)) {
          if (keepsPathThatIsOpenOnlyAsLines(
              now, outcomes.computeIfAbsent(now, Reference::outcomes), rest, reply)) {
            boolean isResent = reply != null && reply.path() != null;
            survivors.add(
                (isResent ? progress.settingOut(progress.came()) : progress)
                    .judged(PathQuality.NO_PATH));
            continue;
          }
          try {
            survivors.add(
                new Moment(cause, now, outcomes.get(now), progress, rest, reply)
                    .check(!now.equals(there.having(progress.made()))));
          } catch (Violation violation) {
            first = first == null ? violation : first;
          }
        }
      }
    }
    if (survivors.isEmpty()) {
      throw first != null ? first : STATUS_IS_RIGHT.broken("no reading of the position is left");
    }
    possibilities = List.copyOf(survivors);
    remember(query, reply);
  }

  /** A smooth path may slant across a one-way area that bars every route from cell to cell. */
  private boolean keepsPathThatIsOpenOnlyAsLines(
      RequestSnapshot query,
      List<ExpectedAnswer> outcomes,
      NumberedPath rest,
      ObservedAnswer reply) {
    return rest != null
        && rest.smooth()
        && query.network().hasOneWayArea()
        && (reply == null ? last : reply).status() == Status.OK
        && (reply == null
            || reply.path() == null
            || query.reported(reply.path().getPath()).isSameWayAs(rest))
        && outcomes.stream().allMatch(now -> now.status() == Status.UNREACHABLE)
        && rest.hasOnlyFreeLines(query.network());
  }

  private boolean mayHaveSkippedAhead(RequestSnapshot query) {
    if (path != null || last == null || last.cost() == null || !query.isOnItsMap()) {
      return false;
    }
    Place next = last.step() == null ? null : last.step().getNext();
    return last.hasRoute()
        ? query.isSmooth()
            || query.tolerance() > 0
            || next == null
            || next.getLink() != null
            || query.here() != query.locate(next)
        : query.request().getArriveWithin() > 0;
  }

  private List<ReferenceProgress> readings(
      Cause cause, RequestSnapshot query, SentPath sent, ObservedAnswer reply) {
    if (!query.isOnItsMap()) {
      return possibilities.stream()
          .map(
              one ->
                  cause == Cause.POSITION
                      ? one.at(ReferenceProgress.OFF_PATH, null).coming(Bearing.UNKNOWN)
                      : one)
          .distinct()
          .toList();
    }
    var readings = new ProgressReadings(query, sent);
    Function<ReferenceProgress, Stream<ReferenceProgress>> next;
    if (cause != Cause.POSITION) {
      next = one -> readings.inPlace(one, cause == Cause.REQUEST);
    } else if (sent != null) {
      next = one -> readings.afterMove(one, previous, !wasCaught && !wasRedrawn);
    } else if (last != null && last.cost() != null) {
      next =
          one ->
              readings.afterUnseenMove(
                  one,
                  reply == null
                      ? readings.pointsOfUnsentPath(one, previous, last.from())
                      : Stream.ofNullable(reply.from()).toList());
    } else {
      next = one -> readings.afterMoveWithNoRoute(one, previous);
    }
    var memory =
        new ReferenceMemory(query, sent, previous, sent == null && last != null && last.hasRoute());
    return possibilities.stream()
        .flatMap(
            one ->
                next.apply(one)
                    .flatMap(
                        after ->
                            cause == Cause.POSITION
                                ? memory.readings(one, after)
                                : memory.inPlace(after)))
        .distinct()
        .toList();
  }

  /** The readings of the rest of the path, or one null if the agent is not on it. */
  private static List<NumberedPath> rests(
      RequestSnapshot query, SentPath sent, ReferenceProgress progress) {
    return sent == null || progress.index() == ReferenceProgress.OFF_PATH
        ? Collections.singletonList(null)
        : sent.rests(progress.index(), query.starts());
  }

  /**
   * The request as it stands, and the stricter ones by which a path that is kept may still be good.
   */
  private List<RequestSnapshot> judgedAs(
      RequestSnapshot query, ReferenceProgress progress, NumberedPath rest) {
    List<RequestSnapshot> readings = new ArrayList<>(List.of(query.having(progress.made())));
    if (!query.isOnItsMap() || last == null || !last.hasRoute() || (path != null && rest == null)) {
      return readings;
    }
    // A stop can be made before the agent gets there, and its path then still leads past it.
    var stops = new ReferenceStops(query);
    for (int stop = progress.made() - 1;
        stop >= 0 && (rest == null || !Collections.disjoint(rest.places(), stops.places(stop)));
        stop--) {
      readings.add(query.having(stop));
    }
    // At a stop, an agent may turn round whichever way it faces.
    Place at = query.agent().getAt();
    if (at.getHeading() != null && progress.made() > 0 && isAtStop(query, progress.made() - 1)) {
      Place anyWay = Place.newBuilder(at).setHeading(null).build();
      readings.add(query.having(progress.made()).standingAt(anyWay));
    }
    // On a graph, noise that sets an agent back brings no new path, even where one is cheaper.
    if (mayBeSetBack) {
      RouteRequest anyRoute = RouteRequest.newBuilder(query.request()).setAlgorithm("bfs").build();
      readings.addAll(
          readings.stream()
              .map(
                  each ->
                      new RequestSnapshot(
                          anyRoute,
                          each.map(),
                          each.agent(),
                          each.target(),
                          each.passed(),
                          each.came()))
              .toList());
    }
    // Where turns have a price, an agent that keeps to its path is not turned round on an edge.
    if (query.paysForTurns()
        && at.getHeading() == null
        && query.map().layout.isOnEdge(query.here())) {
      Place next =
          rest == null
              ? last.step().getNext()
              : rest.places().size() > 1 ? path.get(progress.index() + 1) : null;
      Place onward =
          Place.newBuilder(query.map().layout.place(query.here()))
              .setHeading(
                  next == null
                      ? null
                      : Points.heading(query.map().layout.place(query.here()), next))
              .build();
      readings.addAll(readings.stream().map(reading -> reading.standingAt(onward)).toList());
    }
    return readings;
  }

  private static boolean isAtStop(RequestSnapshot query, int stop) {
    return query.map().layout.isOnEdge(query.here())
        && new ReferenceStops(query).places(stop).contains(query.here());
  }

  private void remember(RequestSnapshot query, ObservedAnswer reply) {
    ReferenceLayout now = query.map() == null ? null : query.map().layout;
    wasRedrawn |= now != layout;
    layout = now;
    network = now == null ? null : query.network();
    previous = query.isOnItsMap() ? query.agent().getAt() : null;
    wasCaught |= possibilities.stream().anyMatch(progress -> progress.verdict().caught());
    if ((wasCaught || wasRedrawn) && now != null) {
      possibilities.stream()
          .flatMap(progress -> query.standingAt(progress.standsAt()).starts().stream())
          .filter(now::isOnEdge)
          .forEach(start -> cuts.add(now.place(start)));
    }
    if (reply != null) {
      last = reply;
      if (reply.path() != null) {
        List<Place> sent = reply.hasRoute() ? reply.path().getPath() : null;
        boolean mayBeKept =
            path != null
                && sent != null
                && Collections.indexOfSubList(path, sent.subList(1, sent.size())) >= 0;
        path = sent;
        stale = false;
        wasCaught =
            (wasCaught && mayBeKept)
                || possibilities.stream().anyMatch(progress -> progress.verdict().caught());
        wasRedrawn = false;
        cuts.clear();
      }
    }
    if (NOT_UNDER_WAY.contains(last.status())) {
      possibilities =
          possibilities.stream()
              .flatMap(one -> Stream.of(one, one.coming(Bearing.UNKNOWN)))
              .distinct()
              .toList();
    }
  }

  /** One event, under one assumption about the trip's progress. */
  private final class Moment {
    private final Cause cause;
    private final RequestSnapshot query;
    private final ReferenceProgress progress;
    private final ObservedAnswer reply;
    private final List<ExpectedAnswer> outcomes;
    private final NumberedPath rest;
    private final PathQuality verdict;

    Moment(
        Cause cause,
        RequestSnapshot query,
        List<ExpectedAnswer> outcomes,
        ReferenceProgress progress,
        NumberedPath rest,
        ObservedAnswer reply) {
      this.cause = cause;
      this.query = query;
      this.progress = progress;
      this.reply = reply;
      this.outcomes = outcomes;
      this.rest = rest;
      PathQuality before =
          cause == Cause.POSITION ? progress.verdict().moved() : progress.verdict();
      verdict = PathQuality.of(query, outcomes, rest, last, before);
      stale |=
          query.isChase()
              && rest != null
              && outcomes.stream()
                  .map(ExpectedAnswer::spec)
                  .anyMatch(spec -> spec != null && !spec.end().contains(rest.end()));
    }

    /** {@code onlyIfKept} says that no new route may be judged by this request. */
    ReferenceProgress check(boolean onlyIfKept) {
      if (onlyIfKept) {
        checkPathIsKept();
      }
      if (reply == null) {
        checkSilence();
      } else {
        checkRoute();
        if (last != null
            && last.status() == reply.status()
            && last.hasRoute() == reply.hasRoute()) {
          checkNeed();
        }
      }
      if (reply == null || (reply.path() == null && path != null)) {
        return progress.judged(verdict);
      }
      Bearing way =
          query.isOnItsMap() && query.paysForTurns()
              ? progress.came().facing(Points.heading(query.agent().getAt()))
              : progress.came();
      if (reply.path() == null || !reply.hasRoute()) {
        boolean setsOut =
            reply.status() == Status.ARRIVED
                && (reply.path() != null || last == null || last.status() != Status.ARRIVED);
        return (setsOut ? progress.settingOut(way) : progress.coming(way))
            .at(ReferenceProgress.OFF_PATH, progress.standsAt())
            .judged(PathQuality.NO_PATH);
      }
      NumberedPath sent = query.reported(reply.path().getPath());
      return progress
          .settingOut(way)
          .judged(PathQuality.of(query, outcomes, sent, reply, PathQuality.NO_PATH));
    }

    private void checkPathIsKept() {
      GOOD_PATH_IS_KEPT.require(
          (path == null
                  || verdict.mayBeGood()
                  || (reply != null && reply.status() == Status.ARRIVED))
              && (reply == null
                  || (reply.cost() != null
                      && (reply.path() == null
                          || !reply.hasRoute()
                          || isRest(reply.path().getPath())))),
          "the route is new");
      EXACT_IS_CHEAPEST.require(
          query.passed() == progress.made() || reply == null || !reply.hasRoute() || !reply.exact(),
          "it leads past a stop that is made");
    }

    private void checkSilence() {
      NO_MISSING_PUSH.require(
          cause != Cause.REQUEST && (cause != Cause.POSITION || !wants(AnswerKind.NEXT_STEP)),
          "there is no answer to the %s",
          cause);
      List<ExpectedAnswer> unchanged =
          outcomes.stream()
              .filter(
                  now -> now.status() == last.status() && (now.spec() != null) == last.hasRoute())
              .toList();
      NO_MISSING_PUSH.require(!unchanged.isEmpty(), "%s has become %s", last.status(), outcomes);
      if (!last.hasRoute()) {
        return;
      }
      if (path != null && !stale) {
        NO_MISSING_PUSH.require(verdict.mayBeGood(), "the rest of the path is no good: %s", rest);
        NO_MISSING_PUSH.require(
            cause == Cause.POSITION || !verdict.costsSurelyDifferFrom(progress.verdict()),
            "the rest of the path has changed cost: %s",
            rest);
      } else if (path == null && cause == Cause.MAP_CHANGE && !query.isChase()) {
        checkUnseenPathStands(unchanged);
      } else if (!query.isSmooth()) {
        NO_MISSING_PUSH.require(unchanged.stream().anyMatch(this::allowsNext), "'next' is closed");
      }
    }

    /** A trip that takes no paths is checked by its last next step, which must still be right. */
    private void checkUnseenPathStands(List<ExpectedAnswer> unchanged) {
      if (query.wantsCheapest() && query.request().getSwitchMargin() == 0) {
        NO_MISSING_PUSH.require(
            unchanged.stream()
                .anyMatch(
                    now ->
                        now.spec().escape() != null
                            || (allowsNext(now)
                                && Costs.close(now.spec().best().cost(), last.cost()))),
            "the route has changed from cost %s to %s",
            last.cost(),
            unchanged);
      }
    }

    private boolean allowsNext(ExpectedAnswer outcome) {
      Place next = lastNext();
      return next == null || outcome.spec().allowsFirstMoveTo(query.locate(next), next.getLink());
    }

    private void checkRoute() {
      boolean pathIsDue =
          cause != Cause.POSITION
              || last.status() != reply.status()
              || last.hasRoute() != reply.hasRoute();
      Invariant.ANSWER_IS_LABELLED.require(
          (reply.step() != null) == wants(AnswerKind.NEXT_STEP)
              && (reply.path() != null
                  ? wants(AnswerKind.FULL_PATH)
                  : !(pathIsDue && wants(AnswerKind.FULL_PATH))),
          "the answer is not on the topics where it is due");
      if (reply.path() != null) {
        boolean mayBeGood =
            verdict.mayBeGood() || (last != null && last.status() != reply.status());
        new AnswerCheck(query, reply, mayBeGood && isRest(reply.path().getPath()))
            .against(outcomes);
      } else if (path == null || !reply.hasRoute()) {
        new AnswerCheck(query, reply, null, cause != Cause.REQUEST).against(outcomes);
      } else if (stale) {
        new AnswerCheck(query, reply, null, true).against(outcomes);
        NEXT_STEP_IS_ON_ROUTE.require(
            rest != null && Objects.equals(reply.step().getNext(), nextOnPath()),
            "the chaser is led off its path with no new one");
      } else {
        NO_MISSING_PUSH.require(verdict.mayBeGood(), "a new path is due, in place of %s", rest);
        new AnswerCheck(query, reply, rest, true).against(outcomes);
      }
    }

    /** The status is as it was, so the answer needs another reason. */
    private void checkNeed() {
      boolean good = verdict.surelyGood() && !stale && !isSmootherWay() && !cutsOutAStop();
      if (cause == Cause.POSITION) {
        boolean steppedBack = possibilities.stream().anyMatch(this::isAhead);
        GOOD_PATH_IS_KEPT.require(
            reply.path() == null || !good || (wasCaught && steppedBack) || isBehindCorner(),
            "the agent is on %s",
            rest);
      } else if (!reply.hasRoute()) {
        throw NO_NEEDLESS_PUSH.broken("the status is still " + reply.status());
      } else if (cause == Cause.TARGET_MOVED) {
        NO_NEEDLESS_PUSH.require(!Objects.equals(next(), lastNext()), "'next' is as it was");
      } else if (!isRedrawn()
          && !isRetimed()
          && !isRescaled()
          && !(verdict.caught() && isBesideLine())
          && (good || (verdict.mayBeGood() && !stale && isRest(reply.path().getPath())))) {
        NO_NEEDLESS_PUSH.require(
            !verdict.costsSurelyTheSameAs(progress.verdict()), "nothing has changed for %s", rest);
        GOOD_PATH_IS_KEPT.require(
            query.request().getSwitchMargin() == 0
                || !query.wantsCheapest()
                || isRest(reply.path().getPath()),
            "no route beats %s by the margin",
            rest);
      }
    }

    /** Whether the agent was further along its path than it is now. */
    private boolean isAhead(ReferenceProgress old) {
      if (old.index() != progress.index() || rest == null || !rest.smooth() || previous == null) {
        return old.index() > progress.index();
      }
      Place corner = path.get(progress.index());
      return Points.distance(corner, Objects.requireNonNullElse(old.standsAt(), previous))
          > Points.distance(corner, query.agent().getAt());
    }

    /** A new map may move the nodes of a path, or turn a run of steps into a free line. */
    private boolean isRedrawn() {
      ReferenceLayout now = query.map().layout;
      return !now.equals(layout)
          && path != null
          && (query.isSmooth()
              || path.stream()
                  .anyMatch(
                      place ->
                          place.getNode() != null
                              && now.locate(place) != ReferenceLayout.NOWHERE
                              && !now.place(now.locate(place)).equals(place)));
    }

    /**
     * Times are rounded in another unit at another top speed, so a cost may change in its last
     * digit.
     */
    private boolean isRetimed() {
      return query.request().getFastest()
          && network != null
          && network.topSpeed != query.network().topSpeed;
    }

    /** Turns and links are rounded in a unit that depends on the cells of all floors. */
    private boolean isRescaled() {
      return layout != null
          && !resolutions(layout).equals(resolutions(query.map().layout))
          && !reply.cost().equals(last.cost());
    }

    /**
     * A path that still leads past a stop that is made may give way to any that is cheaper, even by
     * the rounding of the edge that the stop divides.
     */
    private boolean cutsOutAStop() {
      return progress.made() > 0
          && reply.hasRoute()
          && !Costs.clearlyAbove(reply.cost(), verdict.walk().leastCost())
          && !Collections.disjoint(
              rest.places(), new ReferenceStops(query).places(progress.made() - 1));
    }

    /** No smooth path is known to be the cheapest, so one that is cheaper may always replace it. */
    private boolean isSmootherWay() {
      return query.isSmooth()
          && query.searchesExactly()
          && reply.hasRoute()
          && (isBesideLine() || !isRest(reply.path() == null ? List.of() : reply.path().getPath()))
          && reply.cost()
              < verdict.walk().mostCost() * (1 - query.request().getSwitchMargin() - 1e-12);
    }

    /** Beside a smooth line, something may stand between the agent and the next corner. */
    private boolean isBehindCorner() {
      if (!isBesideLine() || progress.standsAt() != null) {
        return false;
      }
      var line = new StraightLine(query.network(), rest.places().get(0), rest.places().get(1));
      return !line.isFree() || line.grazes();
    }

    /** If so, a new line from the agent to the same corner is another way. */
    private boolean isBesideLine() {
      return rest.cornerBehind() != ReferenceLayout.NOWHERE;
    }

    private boolean isRest(List<Place> sent) {
      return rest != null && query.reported(sent).isSameWayAs(rest);
    }

    private Place next() {
      return reply.step() != null ? reply.step().getNext() : second(reply.path().getPath());
    }

    private Place lastNext() {
      return last.step() != null ? last.step().getNext() : nextOnPath();
    }

    private Place nextOnPath() {
      return rest == null ? null : second(path.subList(progress.index(), path.size()));
    }

    private boolean wants(AnswerKind kind) {
      return query.request().getAnswer() == kind || query.request().getAnswer() == AnswerKind.BOTH;
    }
  }

  private static Set<Double> resolutions(ReferenceLayout layout) {
    return layout.grids().stream().map(grid -> grid.resolution).collect(Collectors.toSet());
  }

  private static Place second(List<Place> places) {
    return places.size() < 2 ? null : places.get(1);
  }
}
