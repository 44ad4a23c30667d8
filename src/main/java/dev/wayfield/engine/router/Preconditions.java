package dev.wayfield.engine.router;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.edit.LiveMap;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The statuses that rule a route out before any place is looked up, in the order of events.md. */
public final class Preconditions {
  private Preconditions() {}

  /**
   * Empty if the request's {@link Waypoints waypoints} can be looked up.
   *
   * @param isNew whether the request has not been checked against this map before
   * @param from where the agent is on this map, if that is known
   * @param isElsewhere whether the agent is on another map
   * @param target in a chase, where the target is on this map, if that is known
   */
  public static Optional<Refusal> check(
      ValidatedRequest validated,
      LiveMap map,
      boolean isNew,
      @Nullable Place from,
      boolean isElsewhere,
      @Nullable Place target) {
    Optional<Refusal> invalid = RequestValidator.check(validated, map, isNew);
    if (invalid.isPresent()) {
      return invalid;
    }
    RouteRequest request = validated.request();
    Layout layout = map.layout();
    Optional<Refusal> ambiguous =
        firstPlace(request, from, place -> Floors.isAmbiguous(place, layout))
            .map(place -> Refusal.invalid(Floors.needed(Shapes.describe(place), layout)));
    if (ambiguous.isPresent()) {
      return ambiguous;
    }
    String goal = request.getGoal();
    if (goal != null && map.goal(goal, validated.agent(map).profile()) == null) {
      return refuse(Status.UNKNOWN_GOAL, noGoal(goal, map));
    }
    if (from == null && !isElsewhere) {
      return refuse(Status.WAITING, "the agent's position is not known");
    }
    if (request.getChase() != null && target == null) {
      return refuse(Status.WAITING, "'" + request.getChase() + "' is not known to be on the map");
    }
    if (target != null && Floors.isAmbiguous(target, layout)) {
      return refuse(
          Status.WAITING, "'" + request.getChase() + "' has not said which floor it is on");
    }
    if (isElsewhere) {
      return refuse(Status.OFF_MAP, "the agent's position is on another map");
    }
    // With floors, a place on none of them is simply not found. A via that was passed may be one.
    if (!layout.floors().isEmpty() && !isNew) {
      return Optional.empty();
    }
    return firstPlace(request, from, place -> Floors.isUnknown(place, layout))
        .or(() -> Optional.ofNullable(target).filter(place -> Floors.isUnknown(place, layout)))
        .map(place -> new Refusal(Status.OFF_MAP, Floors.unknown(place.getFloor(), layout)));
  }

  static String noGoal(String goal, LiveMap map) {
    String forWhom = map.goal(goal) == null ? "" : " for this agent's profile";
    return "the map has no goal '" + goal + "'" + forWhom;
  }

  private static Optional<Place> firstPlace(
      RouteRequest request, @Nullable Place from, Predicate<Place> test) {
    if (from != null && test.test(from)) {
      return Optional.of(from);
    }
    for (Place via : request.getVia()) {
      if (test.test(via)) {
        return Optional.of(via);
      }
    }
    return Optional.ofNullable(request.getTo()).filter(test);
  }

  private static Optional<Refusal> refuse(Status status, String message) {
    return Optional.of(new Refusal(status, message));
  }
}
