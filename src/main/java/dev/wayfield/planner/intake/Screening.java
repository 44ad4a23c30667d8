package dev.wayfield.planner.intake;

import static dev.wayfield.planner.journal.Limits.MAX_PAYLOAD_BYTES;
import static dev.wayfield.planner.journal.Limits.isTooLong;
import static dev.wayfield.planner.journal.Limits.tooLong;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions and requests that must become dead letters. It needs no state, so it runs
 * where a record first arrives, while its original bytes are at hand.
 */
public final class Screening {
  private static final long MAX_AHEAD_MS = 60_000;
  private static final AvroCodec<RouteRequest> REQUESTS = new AvroCodec<>(new RouteRequest());

  private Screening() {}

  /** The position with its time filled in. */
  public static AgentPosition timed(AgentPosition position, long defaultTime) {
    return position.getTime() != null
        ? position
        : new AgentPosition(
            position.getAgent(),
            position.getMap(),
            position.getAt(),
            defaultTime,
            position.getGone());
  }

  /** Why a {@link #timed} position cannot be used, if it cannot. */
  public static Optional<String> fault(AgentPosition position, long now) {
    return agentFault(position.getAgent()).or(() -> positionFault(position, now));
  }

  /**
   * Why a request cannot even be answered, if it cannot. The planner judges whether it is valid.
   */
  public static Optional<String> fault(RouteRequest request) {
    return agentFault(request.getAgent()).or(() -> sizeFault(request));
  }

  private static Optional<String> agentFault(String agent) {
    if (agent.isEmpty()) {
      return Optional.of("the record names no agent");
    }
    return isTooLong(agent) ? Optional.of(tooLong("the agent's name")) : Optional.empty();
  }

  private static Optional<String> positionFault(AgentPosition position, long now) {
    Long time = position.getTime();
    String map = position.getMap();
    Place at = position.getAt();
    if (time != null && time > now + MAX_AHEAD_MS) {
      return Optional.of(
          "the position's time, %d, is over a minute ahead of the service's clock, %d; times are epoch milliseconds"
              .formatted(time, now));
    }
    if (isTooLong(map) || (at != null && isTooLong(at.getNode()))) {
      return Optional.of(tooLong("the name of the position's map or node"));
    }
    if (position.getGone()) {
      return Optional.empty();
    }
    if (map == null || map.isEmpty()) {
      return Optional.of("the position names no map");
    }
    if (at == null || (at.getNode() == null && (at.getX() == null || at.getY() == null))) {
      return Optional.of("the position has no place: 'at' needs x and y, or a node");
    }
    return isFinite(at.getX()) && isFinite(at.getY()) && isFinite(at.getZ())
        ? Optional.empty()
        : Optional.of("the position has a coordinate that is not a finite number");
  }

  private static Optional<String> sizeFault(RouteRequest request) {
    if (isSurelySmall(request)) {
      return Optional.empty();
    }
    int bytes = REQUESTS.encode(request).length;
    return bytes <= MAX_PAYLOAD_BYTES
        ? Optional.empty()
        : Optional.of(
            "the request takes %d bytes, and the limit is %d".formatted(bytes, MAX_PAYLOAD_BYTES));
  }

  /** Spares the usual request from being encoded only to be measured. */
  private static boolean isSurelySmall(RouteRequest request) {
    return request.getAvoid() == null
        && request.getVia().isEmpty()
        && isSmall(request.getFrom())
        && isSmall(request.getTo())
        && !isTooLong(request.getMap())
        && !isTooLong(request.getId())
        && !isTooLong(request.getTag())
        && !isTooLong(request.getGoal())
        && !isTooLong(request.getChase())
        && !isTooLong(request.getAlgorithm())
        && !isTooLong(request.getHeuristic());
  }

  private static boolean isSmall(@Nullable Place place) {
    return place == null || !isTooLong(place.getNode());
  }

  private static boolean isFinite(@Nullable Double coordinate) {
    return coordinate == null || Double.isFinite(coordinate);
  }
}
