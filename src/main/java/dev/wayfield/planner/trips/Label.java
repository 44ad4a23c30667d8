package dev.wayfield.planner.trips;

import dev.wayfield.events.RouteRequest;
import org.jspecify.annotations.Nullable;

/** The names by which a request is known. They come back in answers, and decide no route. */
record Label(String agent, @Nullable String id, @Nullable String tag) {
  /** Empty, which no agent's name and no chase's target is. */
  static final Label NOBODY = new Label("", null, null);

  static Label of(RouteRequest request) {
    return new Label(request.getAgent(), request.getId(), request.getTag());
  }

  /** A request's goal and options under this label, with no time and no start. */
  RouteRequest on(RouteRequest request) {
    return new RouteRequest(
        agent,
        request.getMap(),
        id,
        null,
        tag,
        null,
        request.getTo(),
        request.getGoal(),
        request.getChase(),
        request.getAnswer(),
        request.getFollow(),
        request.getCancel(),
        request.getMinMapVersion(),
        request.getAlgorithm(),
        request.getHeuristic(),
        request.getLookahead(),
        request.getArriveWithin(),
        request.getRadius(),
        request.getAvoid(),
        request.getVia(),
        request.getSnap(),
        request.getPartial(),
        request.getSmooth(),
        request.getSwitchMargin());
  }
}
