package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.STATUS_IS_RIGHT;

import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Promises 3 to 5 for one trip: when it must be answered, when it may be, and with which path. */
final class TripChecker {
  private final TripHistory history = new TripHistory();

  /**
   * The agent may have skipped along a path that the checker has not seen, so nothing says how it
   * came.
   */
  private boolean mayHaveSkipped;

  /** The trip's routes can no longer be judged. */
  private boolean isBlind;

  /** Noise may have put the agent behind its furthest point of a path on a graph. */
  private boolean mayBeSetBack;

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
    history.stale |= cause == Cause.TARGET_MOVED;
    if (cause == Cause.POSITION) {
      mayBeSetBack =
          query.isOnItsMap()
              && !query.map().layout.isGrid()
              && query.tolerance() > 0
              && (reply == null || (reply.path() == null && !reply.exact()));
    }
    if (cause == Cause.MAP_CHANGE && query.map() != null) {
      history.possibilities =
          history.possibilities.stream()
              .flatMap(one -> one.afterChangeOf(query.map().layout))
              .distinct()
              .toList();
    }
    if (history.network != null
        && query.map() != null
        && !history.network.turns.dependOnAllThat(query.network().turns)) {
      history.possibilities =
          history.possibilities.stream().flatMap(ReferenceProgress::forgetting).distinct().toList();
    }
    SentPath sent =
        history.path == null || query.map() == null
            ? null
            : new SentPath(history.path, history.cuts, query);
    Set<ReferenceProgress> survivors = new LinkedHashSet<>();
    Map<RequestSnapshot, List<ExpectedAnswer>> outcomes = new HashMap<>();
    Violation first = null;
    for (ReferenceProgress progress : readings(cause, query, sent, reply)) {
      RequestSnapshot there = standing(query, progress.standsAt()).coming(progress.came());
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
                new ReplyCheck(history, cause, now, outcomes.get(now), progress, rest, reply)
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
    history.possibilities = List.copyOf(survivors);
    history.remember(query, reply);
  }

  /** An agent that gave only coordinates snaps to edges alone, even if it was taken for a node. */
  private static RequestSnapshot standing(RequestSnapshot query, Place point) {
    RequestSnapshot there = query.standingAt(point);
    boolean hasNoEdgeNear =
        point != null
            && point.getNode() != null
            && query.isOnItsMap()
            && query.matcher().match(Place.newBuilder(point).setNode(null).build()).isOffMap();
    return hasNoEdgeNear && !there.network().withoutClosures.isOpen(there.here())
        ? there.with(RouteRequest.newBuilder(query.request()).setSnap(0))
        : there;
  }

  /** A smooth path may slant across a one-way area that bars every route from cell to cell. */
  private boolean keepsPathThatIsOpenOnlyAsLines(
      RequestSnapshot query,
      List<ExpectedAnswer> outcomes,
      NumberedPath rest,
      ObservedAnswer reply) {
    if (!query.isSmooth()
        || !query.network().hasOneWayArea()
        || (reply == null ? history.last : reply).status() != Status.OK
        || !outcomes.stream().allMatch(now -> now.status() == Status.UNREACHABLE)) {
      return false;
    }
    if (rest == null) {
      return history.hasUnseenPath() && (reply == null || reply.path() == null);
    }
    return rest.hasOnlyFreeLines(query.network())
        && (reply == null
            || reply.path() == null
            || query.reported(reply.path().getPath()).isSameWayAs(rest));
  }

  private boolean mayHaveSkippedAhead(RequestSnapshot query) {
    if (history.path != null
        || history.last == null
        || history.last.cost() == null
        || !query.isOnItsMap()) {
      return false;
    }
    Place next = history.last.step() == null ? null : history.last.step().getNext();
    return history.last.hasRoute()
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
      return history.possibilities.stream()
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
      next =
          one ->
              readings.afterMove(one, history.previous, !history.wasCaught && !history.wasRedrawn);
    } else if (history.last != null && history.last.cost() != null) {
      next =
          one ->
              readings.afterUnseenMove(
                  one,
                  reply == null
                      ? readings.pointsOfUnsentPath(one, history.previous, history.last.from())
                      : Stream.ofNullable(reply.from()).toList());
    } else {
      next = one -> readings.afterMoveWithNoRoute(one, history.previous);
    }
    var memory = new ReferenceMemory(query, sent, history.previous, history.hasUnseenPath());
    return history.possibilities.stream()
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
    if (!query.isOnItsMap()
        || history.last == null
        || !history.last.hasRoute()
        || (history.path != null && rest == null)) {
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
      readings.addAll(
          readings.stream()
              .map(each -> each.with(RouteRequest.newBuilder(each.request()).setAlgorithm("bfs")))
              .toList());
    }
    // Where turns have a price, an agent that keeps to its path is not turned round on an edge.
    if (query.paysForTurns()
        && at.getHeading() == null
        && query.map().layout.isOnEdge(query.here())) {
      Place next =
          rest == null
              ? history.last.step().getNext()
              : rest.places().size() > 1 ? history.path.get(progress.index() + 1) : null;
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
}
