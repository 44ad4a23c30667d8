package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.router.FoundRoute;
import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.router.Preconditions;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RequestValidator;
import dev.wayfield.engine.router.RouteResult;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/** Answers one request on a map that no planner owns, to show how its search goes. */
public final class SearchTracer {
  private SearchTracer() {}

  /**
   * The answer by search alone, with map version 0.
   *
   * @param expanded is told of each node that the search expands, and of the layout that it is in
   */
  public static FullPath route(LiveMap map, RouteRequest asked, ObjIntConsumer<Layout> expanded) {
    RouteRequest request = RouteRequest.newBuilder(asked).setAnswer(AnswerKind.FULL_PATH).build();
    return requireNonNull(answer(map, request, expanded).fullPath());
  }

  private static Answer answer(LiveMap map, RouteRequest request, ObjIntConsumer<Layout> expanded) {
    AnswerBuilder answer = AnswerBuilder.onlyAnswerTo(request, 0);
    Optional<Refusal> refusal =
        RequestValidator.check(request, Limits.DEFAULTS.forPlanner().build());
    if (refusal.isPresent()) {
      return answer.noRoute(refusal.get(), null);
    }
    ValidatedRequest validated = ValidatedRequest.of(request);
    refusal = Preconditions.check(validated, map, true, request.getFrom(), false, null);
    if (refusal.isPresent()) {
      return answer.noRoute(refusal.get(), request.getFrom());
    }
    var waypoints =
        new Waypoints(
            PlaceMatcher.of(validated, map), requireNonNull(request.getFrom()), null, 0, null);
    refusal = waypoints.resolve(0);
    Router router = Router.searchOnly(node -> expanded.accept(waypoints.network().layout(), node));
    RouteResult result = refusal.isPresent() ? refusal.get() : router.route(waypoints);
    return result instanceof FoundRoute found
        ? answer.routed(
            RouteDecision.Routed.adopt(
                waypoints,
                TripProgress.of(waypoints.viaPassed(), waypoints.approach()),
                found,
                RouteDecision.Continuity.NEW),
            true)
        : answer.noRoute((Refusal) result, waypoints.startPlace());
  }
}
