package dev.wayfield.engine.intake;

import static org.apache.commons.lang3.StringUtils.length;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.RecordCopies;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions, requests and queries that must become dead letters. It needs no state, so it
 * runs where a record first arrives, while its original bytes are at hand.
 */
public final class InputValidator {
  private static final long MAX_AHEAD_MS = 60_000;
  private static final int MAX_BYTES_BESIDE_TEXT = 512;
  private static final AvroCodec<RouteRequest> REQUESTS = new AvroCodec<>(new RouteRequest());

  private static final AvroCodec<Query> QUERIES = new AvroCodec<>(new Query());

  private InputValidator() {}

  /** The position with its time filled in. */
  public static AgentPosition timed(AgentPosition position, long defaultTime) {
    if (position.getTime() != null) {
      return position;
    }
    AgentPosition timed = RecordCopies.shallowCopy(position, new AgentPosition());
    timed.setTime(defaultTime);
    return timed;
  }

  /** Why a {@link #timed} position cannot be used, if it cannot. */
  public static Optional<String> fault(AgentPosition position, long now, Limits limits) {
    return agentFault(position.getAgent(), limits).or(() -> positionFault(position, now, limits));
  }

  /**
   * Why a request cannot even be answered, if it cannot. The planner judges whether it is valid.
   */
  public static Optional<String> fault(RouteRequest request, Limits limits) {
    return agentFault(request.getAgent(), limits).or(() -> sizeFault(request, limits));
  }

  /** Why a query cannot even be answered, if it cannot. */
  public static Optional<String> fault(Query query, Limits limits) {
    return bytesFault("the query", QUERIES.encode(query).length, limits);
  }

  private static Optional<String> agentFault(String agent, Limits limits) {
    if (agent.isEmpty()) {
      return Optional.of("the record names no agent");
    }
    return nameFault("the agent's name", agent.length(), limits);
  }

  private static Optional<String> nameFault(String what, int length, Limits limits) {
    return length <= limits.get(Limit.NAME_LENGTH)
        ? Optional.empty()
        : Optional.of(limits.refusal(Limit.NAME_LENGTH, what + " has " + length + " characters"));
  }

  private static Optional<String> positionFault(AgentPosition position, long now, Limits limits) {
    Long time = position.getTime();
    String map = position.getMap();
    Place at = position.getAt();
    if (time != null && time > now + MAX_AHEAD_MS) {
      return Optional.of(
          "the position's time, %d, is over a minute ahead of the service's clock, %d; times are epoch milliseconds"
              .formatted(time, now));
    }
    Optional<String> longName = longNameFault(position, limits);
    if (longName.isPresent() || position.getGone()) {
      return longName;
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

  private static Optional<String> longNameFault(AgentPosition position, Limits limits) {
    Place at = position.getAt();
    int ofPlace =
        at == null
            ? 0
            : NumberUtils.max(length(at.getNode()), length(at.getFloor()), length(at.getLink()));
    int longest = Math.max(length(position.getMap()), ofPlace);
    return nameFault("the name of the position's map, node, floor or link", longest, limits)
        .or(
            () ->
                nameFault(
                    "the name of the position's profile", length(position.getProfile()), limits));
  }

  private static Optional<String> sizeFault(RouteRequest request, Limits limits) {
    long limit = limits.get(Limit.REQUEST_BYTES);
    if (request.getAvoid() == null
        && request.getVia().isEmpty()
        && maxEncodedBytes(request) <= limit) {
      return Optional.empty();
    }
    return bytesFault("the request", REQUESTS.encode(request).length, limits);
  }

  private static Optional<String> bytesFault(String what, int bytes, Limits limits) {
    return bytes <= limits.get(Limit.REQUEST_BYTES)
        ? Optional.empty()
        : Optional.of(limits.refusal(Limit.REQUEST_BYTES, what + " takes " + bytes + " bytes"));
  }

  /** An upper bound on the size of a request with no lists, which saves encoding it. */
  private static long maxEncodedBytes(RouteRequest request) {
    long characters =
        (long) length(request.getAgent())
            + nameLength(request.getFrom())
            + nameLength(request.getTo())
            + length(request.getMap())
            + length(request.getId())
            + length(request.getTag())
            + length(request.getProfile())
            + length(request.getGoal())
            + length(request.getChase())
            + length(request.getAlgorithm())
            + length(request.getHeuristic());
    return MAX_BYTES_BESIDE_TEXT + 3 * characters;
  }

  private static int nameLength(@Nullable Place place) {
    return place == null ? 0 : Places.nameLength(place);
  }

  private static boolean isFinite(@Nullable Double coordinate) {
    return coordinate == null || Double.isFinite(coordinate);
  }
}
