package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.COST_IS_TRUE;
import static dev.wayfield.simulation.Invariant.EXACT_IS_CHEAPEST;
import static dev.wayfield.simulation.Invariant.GOOD_PATH_IS_KEPT;
import static dev.wayfield.simulation.Invariant.NEXT_STEP_IS_ON_ROUTE;
import static dev.wayfield.simulation.Invariant.NO_MISSING_PUSH;
import static dev.wayfield.simulation.Invariant.NO_NEEDLESS_PUSH;
import static dev.wayfield.simulation.Invariant.PATH_IS_WALKABLE;
import static dev.wayfield.simulation.Invariant.STATUS_IS_RIGHT;
import static dev.wayfield.simulation.ReferenceGround.HAIR;

import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Promises 2 to 4 for one noisy trip on a mesh, which asks for both kinds of answer. */
final class MeshTripChecker {
  private final RouteRequest trip;
  private final double tolerance;
  private ObservedAnswer last;

  /** Where the agent is taken to be: its position, or the point of its path that stands for it. */
  private Place here;

  /** The path last sent, and the rest of it from the agent on. Both are empty with no route. */
  private List<Place> path = List.of();

  private List<Place> rest = List.of();

  MeshTripChecker(RouteRequest trip, ObservedAnswer first, ReferenceGround ground) {
    this.trip = trip;
    tolerance = trip.getTolerance();
    here = trip.getFrom();
    hear(first, ground);
  }

  Status status() {
    return last.status();
  }

  List<Place> rest() {
    return rest;
  }

  void checkPosition(Place position, ObservedAnswer reply, ReferenceGround ground) {
    NO_MISSING_PUSH.require(reply != null && reply.step() != null, "a position gets a next step");
    boolean isKept = reply.hasRoute() && reply.path() == null;
    List<Place> near =
        feet(rest, position)
            .filter(foot -> Points.distance(foot, position) < tolerance - HAIR)
            .toList();
    // Within its first line, noise can set an agent back, from where another route may be cheaper.
    boolean isAhead =
        !near.isEmpty()
            && near.stream()
                .allMatch(
                    foot ->
                        Points.distance(foot, rest.get(0)) > HAIR
                            && ground.surelySees(position, foot));
    GOOD_PATH_IS_KEPT.require(
        isKept
            || !isAhead
            || reply.status() == Status.ARRIVED
            || !ground.canStandAt(here)
            || isCheaper(reply, ground),
        "the position is within the tolerance of %s",
        rest);
    boolean isMoved = Points.distance(reply.from(), position) > HAIR;
    PATH_IS_WALKABLE.require(
        !isMoved || ground.maySee(position, reply.from()), "the agent was moved across a wall");
    PATH_IS_WALKABLE.require(
        Points.distance(reply.from(), position) <= Math.max(tolerance, trip.getSnap()) + HAIR,
        "the agent was moved too far");
    boolean isOnPath =
        feet(path, reply.from()).anyMatch(foot -> Points.distance(foot, reply.from()) < HAIR);
    NEXT_STEP_IS_ON_ROUTE.require(isOnPath || !isKept, "a new path is due");
    NEXT_STEP_IS_ON_ROUTE.require(
        !isKept
            || !isAhead
            || feet(path, position).anyMatch(foot -> Points.distance(foot, reply.from()) < HAIR),
        "'from' is not the nearest point of a line of the path");
    here =
        isOnPath && Points.distance(reply.from(), position) <= tolerance ? reply.from() : position;
    hear(reply, ground);
  }

  /** The nearest point to a place on each line of a path. */
  private static Stream<Place> feet(List<Place> path, Place place) {
    return IntStream.range(0, path.size())
        .boxed()
        .flatMap(
            i -> {
              boolean leadsOn = i + 1 < path.size() && path.get(i + 1).getLink() == null;
              boolean isLedTo = i > 0 && path.get(i).getLink() == null;
              return leadsOn
                  ? Stream.of(Points.nearest(path.get(i), path.get(i + 1), place))
                  : isLedTo && i + 1 == path.size() ? Stream.of() : Stream.of(path.get(i));
            });
  }

  /** {@code reply} is null if the change brought none. */
  void checkChange(ObservedAnswer reply, ReferenceGround before, ReferenceGround after) {
    if (reply == null) {
      try {
        checkAnswer(after);
      } catch (Invariant.Violation violation) {
        throw NO_MISSING_PUSH.broken(violation.getMessage());
      }
      return;
    }
    if (reply.status() == last.status()) {
      boolean isUntouched =
          last.hasRoute()
              && after.walk(rest).equals(before.walk(rest))
              && after.walk(rest).isOpen()
              && !after.walk(rest).grazes();
      NO_NEEDLESS_PUSH.require(
          reply.hasRoute()
              && (!isUntouched
                  || reply.cost() < last.cost()
                  || trip.getSnap() + trip.getArriveWithin() > 0),
          "nothing has changed for %s",
          rest);
    }
    hear(reply, after);
  }

  private boolean isCheaper(ObservedAnswer reply, ReferenceGround ground) {
    return reply.hasRoute()
        && restsFrom(reply.from())
            .anyMatch(old -> reply.cost() < ground.walk(old).leastCost() - 1e-6);
  }

  /** The rest of the path from each of its lines that holds a point. */
  private Stream<List<Place>> restsFrom(Place point) {
    return IntStream.range(0, path.size())
        .filter(
            i ->
                feet(path.subList(i, Math.min(i + 2, path.size())), point)
                    .limit(1)
                    .anyMatch(foot -> Points.distance(foot, point) < 1e-6))
        .mapToObj(i -> Stream.concat(Stream.of(point), path.stream().skip(i + 1)).toList());
  }

  private void hear(ObservedAnswer reply, ReferenceGround ground) {
    last = reply;
    if (reply.path() != null) {
      path = reply.hasRoute() ? reply.path().getPath() : List.of();
      rest = path;
    } else {
      rest =
          restsFrom(reply.from())
              .filter(each -> each.size() > 1 && each.get(1).equals(reply.step().getNext()))
              .min(
                  Comparator.comparingDouble(
                      each -> Math.abs(ground.walk(each).least().length() - reply.length())))
              .orElseThrow(
                  () -> NEXT_STEP_IS_ON_ROUTE.broken("'next' does not follow 'from' in " + path));
    }
    checkAnswer(ground);
  }

  /** Whether the last answer is right for the ground as it is now. */
  private void checkAnswer(ReferenceGround ground) {
    double toGoal = trip.getArriveWithin() + trip.getSnap() + HAIR;
    if (last.status() == Status.ARRIVED) {
      STATUS_IS_RIGHT.require(
          Points.distance(last.from(), trip.getTo()) <= toGoal, "the agent is far from its goal");
      return;
    }
    double bound = ground.bound(List.of(last.hasRoute() ? rest.get(0) : here, trip.getTo()));
    if (!last.hasRoute()) {
      STATUS_IS_RIGHT.require(
          bound == Double.POSITIVE_INFINITY, "there is a route that costs %s", bound);
      STATUS_IS_RIGHT.require(
          last.status() != Status.BLOCKED_GOAL || !ground.canStandAt(trip.getTo()),
          "the goal is open");
      STATUS_IS_RIGHT.require(
          last.status() != Status.BLOCKED_START || !ground.canStandAt(here), "the start is open");
      return;
    }
    Walk walk = ground.walk(rest);
    Place end = rest.get(rest.size() - 1);
    PATH_IS_WALKABLE.require(walk.isOpen(), "%s", walk.fault());
    PATH_IS_WALKABLE.require(
        ground.mayStandAt(end)
            && Points.distance(end, trip.getTo())
                <= (ground.canStandAt(trip.getTo()) ? HAIR : toGoal),
        "it ends at %s",
        end);
    COST_IS_TRUE.require(walk.canCost(last.cost()), "the path is %s", walk);
    COST_IS_TRUE.require(walk.canHave(Way::length, last.length()), "the path is %s", walk);
    boolean isShortest = last.exact() && !ground.has(Op.COST);
    EXACT_IS_CHEAPEST.require(
        !isShortest || !Costs.clearlyAbove(last.cost(), bound), "a route costs only %s", bound);
  }
}
