package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.EXACT_IS_CHEAPEST;
import static dev.wayfield.simulation.Invariant.GOOD_PATH_IS_KEPT;
import static dev.wayfield.simulation.Invariant.NEXT_STEP_IS_ON_ROUTE;
import static dev.wayfield.simulation.Invariant.NO_MISSING_PUSH;
import static dev.wayfield.simulation.Invariant.NO_NEEDLESS_PUSH;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges the reply to one event, or the silence, under one reading of the trip's progress. */
final class ReplyCheck {
  private final TripHistory history;
  private final Cause cause;
  private final RequestSnapshot query;
  private final ReferenceProgress progress;
  private final ObservedAnswer reply;
  private final List<ExpectedAnswer> outcomes;
  private final NumberedPath rest;
  private final PathQuality verdict;

  ReplyCheck(
      TripHistory history,
      Cause cause,
      RequestSnapshot query,
      List<ExpectedAnswer> outcomes,
      ReferenceProgress progress,
      NumberedPath rest,
      ObservedAnswer reply) {
    this.history = history;
    this.cause = cause;
    this.query = query;
    this.progress = progress;
    this.reply = reply;
    this.outcomes = outcomes;
    this.rest = rest;
    PathQuality before = cause == Cause.POSITION ? progress.verdict().moved() : progress.verdict();
    verdict = PathQuality.of(query, outcomes, rest, history.last, before);
    history.stale |=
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
      if (history.last != null
          && history.last.status() == reply.status()
          && history.last.hasRoute() == reply.hasRoute()) {
        checkNeed();
      }
    }
    if (reply == null || (reply.path() == null && history.path != null)) {
      return progress.judged(verdict);
    }
    Bearing way =
        query.isOnItsMap() && query.paysForTurns()
            ? progress.came().facing(Points.heading(query.agent().getAt()))
            : progress.came();
    if (reply.path() == null || !reply.hasRoute()) {
      boolean setsOut =
          reply.status() == Status.ARRIVED
              && (reply.path() != null
                  || history.last == null
                  || history.last.status() != Status.ARRIVED);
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
        (history.path == null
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
                now ->
                    now.status() == history.last.status()
                        && (now.spec() != null) == history.last.hasRoute())
            .toList();
    NO_MISSING_PUSH.require(
        !unchanged.isEmpty(), "%s has become %s", history.last.status(), outcomes);
    if (!history.last.hasRoute()) {
      return;
    }
    if (history.path != null && !history.stale) {
      NO_MISSING_PUSH.require(verdict.mayBeGood(), "the rest of the path is no good: %s", rest);
      NO_MISSING_PUSH.require(
          cause == Cause.POSITION || !verdict.costsSurelyDifferFrom(progress.verdict()),
          "the rest of the path has changed cost: %s",
          rest);
    } else if (history.path == null && cause == Cause.MAP_CHANGE && !query.isChase()) {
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
                              && Costs.close(now.spec().best().cost(), history.last.cost()))),
          "the route has changed from cost %s to %s",
          history.last.cost(),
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
            || history.last.status() != reply.status()
            || history.last.hasRoute() != reply.hasRoute();
    Invariant.ANSWER_IS_LABELLED.require(
        (reply.step() != null) == wants(AnswerKind.NEXT_STEP)
            && (reply.path() != null
                ? wants(AnswerKind.FULL_PATH)
                : !(pathIsDue && wants(AnswerKind.FULL_PATH))),
        "the answer is not on the topics where it is due");
    if (reply.path() != null) {
      boolean mayBeGood =
          verdict.mayBeGood() || (history.last != null && history.last.status() != reply.status());
      new AnswerCheck(query, reply, mayBeGood && isRest(reply.path().getPath())).against(outcomes);
    } else if (history.path == null || !reply.hasRoute()) {
      new AnswerCheck(query, reply, null, cause != Cause.REQUEST).against(outcomes);
    } else if (history.stale) {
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
    boolean good =
        verdict.surelyGood()
            && !history.stale
            && !isSmootherWay()
            && !cutsOutAStop()
            && !isTieOfRoundedTurns();
    if (cause == Cause.POSITION) {
      boolean steppedBack = history.possibilities.stream().anyMatch(this::isAhead);
      GOOD_PATH_IS_KEPT.require(
          reply.path() == null || !good || (history.wasCaught && steppedBack) || isBehindCorner(),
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
        && (good || (verdict.mayBeGood() && !history.stale && isRest(reply.path().getPath())))) {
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
    if (old.index() != progress.index() || rest == null || history.previous == null) {
      return old.index() > progress.index();
    }
    ReferenceLayout layout = query.map().layout;
    Place behind = history.path.get(progress.index());
    Place before = Objects.requireNonNullElse(old.standsAt(), history.previous);
    return Points.distance(behind, layout.measured(before))
        > Points.distance(behind, layout.measured(query.agent().getAt()));
  }

  /** A new map may move the nodes of a path, or turn a run of steps into a free line. */
  private boolean isRedrawn() {
    ReferenceLayout now = query.map().layout;
    return !now.equals(history.layout)
        && history.path != null
        && (query.isSmooth()
            || history.path.stream()
                .anyMatch(
                    place ->
                        place.getNode() != null
                            && now.locate(place) != ReferenceLayout.NOWHERE
                            && !now.place(now.locate(place)).equals(place)));
  }

  /**
   * Times are rounded in another unit at another top speed, so a cost may change in its last digit.
   */
  private boolean isRetimed() {
    return query.request().getFastest()
        && history.network != null
        && history.network.topSpeed != query.network().topSpeed;
  }

  /** Turns and links are rounded in a unit that depends on the cells of all floors. */
  private boolean isRescaled() {
    return history.layout != null
        && !resolutions(history.layout).equals(resolutions(query.map().layout))
        && !reply.cost().equals(history.last.cost());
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

  /** Two ways round a bend of a graph may turn equally far, but each turn's price is rounded. */
  private boolean isTieOfRoundedTurns() {
    return !query.map().layout.isGrid()
        && query.network().turns.priceAngles()
        && reply.hasRoute()
        && reply.path() != null
        && !isRest(reply.path().getPath())
        && Costs.close(reply.cost(), verdict.walk().leastCost());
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
    return history.last.step() != null ? history.last.step().getNext() : nextOnPath();
  }

  private Place nextOnPath() {
    return rest == null
        ? null
        : second(history.path.subList(progress.index(), history.path.size()));
  }

  private boolean wants(AnswerKind kind) {
    return query.request().getAnswer() == kind || query.request().getAnswer() == AnswerKind.BOTH;
  }

  private static Set<Double> resolutions(ReferenceLayout layout) {
    return layout.grids().stream().map(grid -> grid.resolution).collect(Collectors.toSet());
  }

  private static Place second(List<Place> places) {
    return places.size() < 2 ? null : places.get(1);
  }
}
