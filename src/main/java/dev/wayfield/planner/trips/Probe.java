package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.Answer;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.routing.Ends;
import dev.wayfield.planner.routing.Plan;
import dev.wayfield.planner.routing.Preconditions;
import dev.wayfield.planner.routing.Refusal;
import dev.wayfield.planner.routing.RequestValidator;
import dev.wayfield.planner.routing.RouteResult;
import dev.wayfield.planner.routing.Router;
import dev.wayfield.planner.routing.Wish;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Answers one request on a map that no planner owns, to show how its search goes. */
public final class Probe {
  private Probe() {}

  /**
   * The answer by search alone, with map version 0.
   *
   * @param expanded is told of each node that the search expands
   */
  public static FullPath route(LiveMap map, RouteRequest asked, IntConsumer expanded) {
    RouteRequest request = RouteRequest.newBuilder(asked).setAnswer(AnswerKind.FULL_PATH).build();
    return requireNonNull(answer(map, request, Router.searchOnly(expanded)).fullPath());
  }

  private static Answer answer(LiveMap map, RouteRequest request, Router router) {
    Replies answer = Replies.onlyAnswerTo(request, 0);
    Optional<Refusal> refusal =
        RequestValidator.check(request, Limits.DEFAULTS.forPlanner().build());
    if (refusal.isPresent()) {
      return answer.noRoute(refusal.get(), null);
    }
    Wish validated = Wish.of(request);
    refusal = Preconditions.check(validated, map, true, request.getFrom(), null);
    if (refusal.isPresent()) {
      return answer.noRoute(refusal.get(), request.getFrom());
    }
    var waypoints = new Ends(validated, map, requireNonNull(request.getFrom()));
    refusal = waypoints.resolve(0, null);
    RouteResult result = refusal.isPresent() ? refusal.get() : router.route(waypoints);
    return result instanceof Plan plan
        ? answer.routed(
            RouteDecision.Routed.adopt(waypoints, plan, RouteDecision.Continuity.NEW), true)
        : answer.noRoute((Refusal) result, waypoints.startPlace());
  }
}
