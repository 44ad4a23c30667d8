package dev.wayfield.engine.trips;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.turn.Approach;
import org.jspecify.annotations.Nullable;

/**
 * Stands between coordinated trips and their agents. A trip still finds its route as if it were
 * alone, but its agent may move only as far as the coordinator grants.
 */
public interface TripCoordinator {
  /** Whether a request, valid or not, is a coordinator's to answer. */
  static boolean coordinates(RouteRequest request) {
    return request.getCoordinated() && request.getFollow() && request.getMap() != null;
  }

  /** Takes over the sending of an answer. */
  void onAnswer(String map, Answer answer);

  /** A trip's route may have changed, whether or not that was news to its agent. */
  void onEvaluated(String map, String agent);

  /** The place of its named goal at which an agent must end, if it is not free to choose. */
  @Nullable Place berthOf(String map, String agent);

  /** How an agent came to where it is. Its positions alone may not show that. */
  Approach approachOf(String map, String agent);
}
