package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.CAUGHT_AGENT_IS_LED_OUT;
import static dev.wayfield.simulation.Invariant.COST_IS_TRUE;
import static dev.wayfield.simulation.Invariant.EXACT_IS_CHEAPEST;
import static dev.wayfield.simulation.Invariant.NEXT_STEP_IS_ON_ROUTE;
import static dev.wayfield.simulation.Invariant.PATH_IS_WALKABLE;
import static dev.wayfield.simulation.Invariant.STATUS_IS_RIGHT;

import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Promise 2: one answer is right for its map, whatever was said before it.
 *
 * @param path the answer's whole route, or null if no FullPath has given it
 * @param mayBeKept whether that route may be the rest of an earlier one, and not newly planned
 */
record AnswerCheck(
    RequestSnapshot query, ObservedAnswer reply, NumberedPath path, boolean mayBeKept) {

  /** A check of an answer by the path that came with it, if any did. */
  AnswerCheck(RequestSnapshot query, ObservedAnswer reply, boolean mayBeKept) {
    this(
        query,
        reply,
        reply.path() == null || !reply.hasRoute() ? null : query.reported(reply.path().getPath()),
        mayBeKept);
  }

  /** Passes if the answer matches any of the outcomes. */
  void against(List<ExpectedAnswer> outcomes) {
    Violation first = null;
    for (ExpectedAnswer outcome : outcomes) {
      if (outcome.status() == reply.status() && (outcome.spec() != null) == reply.hasRoute()) {
        try {
          check(outcome.spec());
          return;
        } catch (Violation violation) {
          first = first == null ? violation : first;
        }
      }
    }
    throw first != null ? first : STATUS_IS_RIGHT.broken("expected one of " + outcomes);
  }

  private void check(RouteConstraints spec) {
    if (spec == null) {
      checkNoRoute();
      return;
    }
    PATH_IS_WALKABLE.require(
        spec.start().contains(query.locate(reply.from()))
            && spec.end().contains(query.locate(reply.to())),
        "'from' or 'to' is not where the route starts or ends");
    COST_IS_TRUE.require(
        !query.request().getFastest() || reply.cost().equals(reply.seconds()),
        "the cost is not the seconds");
    if (path != null) {
      checkPath(spec);
    } else {
      checkLoneStep(spec);
    }
    checkCheapest(spec);
  }

  private void checkNoRoute() {
    boolean arrived = reply.status() == Status.ARRIVED;
    Double nothingLeft = arrived ? 0.0 : null;
    COST_IS_TRUE.require(
        Objects.equals(reply.cost(), nothingLeft)
            && Objects.equals(reply.length(), nothingLeft)
            && (reply.seconds() == null
                ? !(arrived && query.network().knowsEverySpeed())
                : reply.seconds().equals(nothingLeft) && query.network().knowsASpeed()),
        "the cost, length or seconds do not fit the status");
    PATH_IS_WALKABLE.require(
        reply.path() == null || reply.path().getPath().size() == (arrived ? 1 : 0),
        "the path does not fit the status");
    NEXT_STEP_IS_ON_ROUTE.require(
        reply.step() == null
            || (reply.step().getNext() == null && reply.step().getAhead().isEmpty()),
        "there is a next step but no route");
    STATUS_IS_RIGHT.require(arrived || reply.get("message") != null, "no message says why");
  }

  private void checkPath(RouteConstraints spec) {
    List<Integer> places = path.places();
    Walk walk = spec.walk(path);
    PATH_IS_WALKABLE.require(walk.isOpen(), "%s, in %s", walk.fault(), path);
    PATH_IS_WALKABLE.require(
        query.locate(reply.from()) == places.get(0)
            && query.locate(reply.to()) == places.get(places.size() - 1),
        "'from' and 'to' are not the ends of %s",
        path);
    COST_IS_TRUE.require(walk.canCost(reply.cost()), "the path costs %s", walk.leastCost());

    COST_IS_TRUE.require(
        walk.canHave(Way::length, reply.length()),
        "the path's length is %s",
        walk.least().length());
    COST_IS_TRUE.require(
        query.network().knowsASpeed()
            ? walk.canHave(
                Way::seconds, Objects.requireNonNullElse(reply.seconds(), Double.POSITIVE_INFINITY))
            : reply.seconds() == null,
        "the path takes %s seconds",
        walk.least().seconds());
    STATUS_IS_RIGHT.require(
        reply.status() != Status.OK
            || walk.least().rides()
            || !Costs.clearlyAbove(spec.arrivalLength(query.request()), walk.most().length()),
        "the agent has arrived: its route is only %s long",
        walk.most().length());
    if (spec.escape() != null && !query.isSmooth() && !mayBeKept) {
      CAUGHT_AGENT_IS_LED_OUT.require(
          Costs.close(walk.costOut(), spec.escape().cost()),
          "the way out costs %s, and the cheapest %s",
          walk.costOut(),
          spec.escape().cost());
    }
    if (reply.step() != null) {
      checkStepAlong(spec, places);
    }
  }

  private void checkStepAlong(RouteConstraints spec, List<Integer> places) {
    Place next = reply.step().getNext();
    NEXT_STEP_IS_ON_ROUTE.require(
        places.size() == 1
            ? next == null
            : next != null
                && query.locate(next) == places.get(1)
                && Objects.equals(next.getLink(), path.links().get(0)),
        "'next' is not the second place of %s",
        path);
    NEXT_STEP_IS_ON_ROUTE.require(
        next == null
            || spec.escape() != null
            || (query.tolerance() > 0 && path.cornerBehind() != ReferenceLayout.NOWHERE)
            || spec.walkSteps(query.reported(List.of(reply.from(), next))).isOpen(),
        "the way from 'from' to 'next' is barred");
    List<Integer> ahead = query.locate(reply.step().getAhead());
    double lookahead = query.request().getLookahead();
    int count = ahead.size();
    if (lookahead == 0 || places.size() == 1) {
      NEXT_STEP_IS_ON_ROUTE.require(count == 0, "there should be nothing in 'ahead'");
      return;
    }
    IntFunction<Double> lengthTo = index -> spec.walkSteps(path.upTo(index)).least().length();
    NEXT_STEP_IS_ON_ROUTE.require(
        count > 0
            && count < places.size()
            && ahead.equals(places.subList(1, count + 1))
            && reply.step().getAhead().stream()
                .map(Place::getLink)
                .toList()
                .equals(path.links().subList(0, count))
            && !Costs.clearlyAbove(lengthTo.apply(count - 1), lookahead)
            && (count == places.size() - 1
                || !Costs.clearlyAbove(lookahead, lengthTo.apply(count))),
        "'ahead' is not the first %s of %s",
        lookahead,
        path);
  }

  /**
   * With no path to compare it with, a next step must be legal and leave a route of the stated
   * cost.
   */
  private void checkLoneStep(RouteConstraints spec) {
    Place next = reply.step().getNext();
    int from = query.locate(reply.from());
    if (next == null) {
      NEXT_STEP_IS_ON_ROUTE.require(from == query.locate(reply.to()), "there is no next step");
      return;
    }
    NumberedPath first = query.reported(List.of(reply.from(), next));
    Walk step = spec.walkSteps(first);
    // A noisy agent is on its line, though a corner may hide the next from the centre of its cell.
    boolean mayBeOnLine = mayBeKept && query.isSmooth() && query.tolerance() > 0;
    NEXT_STEP_IS_ON_ROUTE.require(
        step.isOpen() || (mayBeOnLine && query.network().isOpen(query.locate(next))),
        "%s",
        step.fault());
    if (!query.isSmooth() && spec.escape() == null) {
      var end =
          new ReferenceWaypoint(
              Set.of(query.locate(reply.to())), spec.end().heading(), spec.end().facing(), 0);
      Optional<Way> whole = new PathWalker(spec, first).bestOnTo(end);
      NEXT_STEP_IS_ON_ROUTE.require(
          whole.isPresent() && !Costs.clearlyAbove(whole.get().cost(), reply.cost()),
          "no route through 'next' is as cheap as the answer says");
    }
  }

  private void checkCheapest(RouteConstraints spec) {
    double best = spec.best().cost();
    boolean dearer = Costs.clearlyAbove(reply.cost(), best);
    boolean caught = spec.escape() != null;
    CAUGHT_AGENT_IS_LED_OUT.require(!(caught && reply.exact()), "a way out is never exact");
    EXACT_IS_CHEAPEST.require(!(reply.exact() && dearer), "the cheapest route costs %s", best);
    COST_IS_TRUE.require(
        query.isSmooth() || caught || !Costs.clearlyAbove(best, reply.cost()),
        "no route is cheaper than %s",
        best);
    if (query.isChase() || !query.searchesExactly()) {
      return;
    }
    if (!mayBeKept) {
      EXACT_IS_CHEAPEST.require(!dearer, "a route of plain steps costs only %s", best);
      EXACT_IS_CHEAPEST.require(
          reply.exact() || caught || query.isSmooth() || reply.status() != Status.OK,
          "the answer should be marked exact");
    } else if (!query.isSmooth() && !caught) {
      EXACT_IS_CHEAPEST.require(
          !Costs.clearlyAbove(reply.cost() * (1 - query.request().getSwitchMargin()), best),
          "a route that costs %s is better by more than the margin",
          best);
    }
  }
}
