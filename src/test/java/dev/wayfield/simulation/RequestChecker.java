package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.ANSWERED_ONCE;
import static dev.wayfield.simulation.Invariant.ANSWERS_ARE_IN_ORDER;
import static dev.wayfield.simulation.Invariant.ANSWER_IS_LABELLED;
import static dev.wayfield.simulation.Invariant.NO_NEEDLESS_PUSH;
import static dev.wayfield.simulation.Invariant.TRIP_ENDS_FOR_A_REASON;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.util.List;
import java.util.Objects;

/** Checks one request up to its last answer: promises 1, 6 and 7. */
final class RequestChecker {
  static final long WAIT_MS = 30_000;
  static final long IDLE_MS = 3_600_000;

  final RouteRequest request;
  private final ReferenceMaps expectedMaps;
  private final TripChecker trip = new TripChecker();
  private AgentPosition start;
  private long lastSeen;
  private ObservedAnswer last;
  private boolean begun;
  private boolean over;

  RequestChecker(
      RouteRequest request, ReferenceMaps expectedMaps, AgentPosition lastPosition, long now) {
    this.request = request;
    this.expectedMaps = expectedMaps;
    start =
        request.getFrom() == null
            ? lastPosition
            : EventBuilders.position(request.getAgent(), request.getMap(), request.getFrom());
    lastSeen = now;
  }

  boolean isOver() {
    return over;
  }

  /** Whether it has been checked for the event that made it. */
  boolean hasBegun() {
    return begun;
  }

  void moveTo(AgentPosition position, long now) {
    if (request.getFollow()) {
      start = expectedMaps.onLastFloor(position, start);
      lastSeen = now;
    } else if (start == null) {
      start = position;
    }
  }

  /**
   * Checks the answer to one event.
   *
   * @param cause how the event concerns this request, or null if it does not
   * @param reply null if there was none
   */
  void check(Cause cause, String change, AgentPosition target, ObservedAnswer reply, long now) {
    begun = true;
    var query = new RequestSnapshot(request, expectedMaps.map(request.getMap()), start, target);
    if (reply != null && reply.status() == Status.EXPIRED) {
      TRIP_ENDS_FOR_A_REASON.require(now - lastSeen >= patience(), "it expired too soon");
      ANSWER_IS_LABELLED.require(reply.cause() == Cause.TIMER, "the cause is the timer");
      end(reply);
    } else if (!request.getFollow()) {
      checkOneOff(query, reply);
    } else if (cause == null) {
      NO_NEEDLESS_PUSH.require(reply == null, "the event does not concern this trip");
    } else {
      trip.check(cause, query, reply);
      if (reply != null) {
        checkCause(reply, cause, change);
        checkVersion(reply);
        checkLabels(reply);
        over =
            reply.status() == Status.INVALID
                || (reply.status() == Status.ARRIVED && !query.isChase());
      }
    }
  }

  void checkCancelled(ObservedAnswer reply) {
    TRIP_ENDS_FOR_A_REASON.require(
        reply != null && reply.status() == Status.CANCELLED, "the trip should be cancelled");
    end(reply);
  }

  void checkNotOverdue(long now) {
    TRIP_ENDS_FOR_A_REASON.require(now - lastSeen <= patience(), "%s should have expired", request);
  }

  private void checkOneOff(RequestSnapshot query, ObservedAnswer reply) {
    boolean lacksVersion = expectedMaps.changesHandled() < request.getMinMapVersion();
    List<ExpectedAnswer> outcomes = Reference.outcomes(query);
    if (reply == null) {
      ANSWERED_ONCE.require(
          lacksVersion
              || query.agent() == null
              || (query.isChase() && query.target() == null)
              || outcomes.stream().anyMatch(outcome -> outcome.status() == Status.WAITING),
          "the request has nothing to wait for");
      return;
    }
    ANSWERED_ONCE.require(
        reply.status() != Status.WAITING && (!lacksVersion || reply.status() == Status.INVALID),
        "the request should wait");
    new AnswerCheck(query, reply, false).against(outcomes);
    checkVersion(reply);
    end(reply);
  }

  private void end(ObservedAnswer reply) {
    ANSWER_IS_LABELLED.require(
        (reply.step() != null) == (request.getAnswer() != AnswerKind.FULL_PATH)
            && (reply.path() != null) == (request.getAnswer() != AnswerKind.NEXT_STEP),
        "the answer is not on the topics asked for");
    checkLabels(reply);
    over = true;
  }

  private void checkCause(ObservedAnswer reply, Cause cause, String change) {
    ANSWER_IS_LABELLED.require(
        reply.cause() == cause && Objects.equals(reply.get("change"), change),
        "the cause is %s, and the change %s",
        cause,
        change);
    ANSWER_IS_LABELLED.require(
        cause != Cause.POSITION || start.getTime().equals(reply.get("positionTime")),
        "it should name the time of its position");
  }

  private void checkVersion(ObservedAnswer reply) {
    long version = expectedMaps.version(request.getMap());
    ANSWER_IS_LABELLED.require(
        reply.mapVersion() == version || reply.status() == Status.INVALID,
        "the map's version is %s",
        version);
  }

  private void checkLabels(ObservedAnswer reply) {
    ANSWER_IS_LABELLED.require(
        reply.agent().equals(request.getAgent())
            && Objects.equals(reply.get("map"), request.getMap())
            && Objects.equals(reply.get("tag"), request.getTag()),
        "the answer should repeat its request's agent, map and tag");
    ANSWER_IS_LABELLED.require(
        !reply.hasRoute() || reply.get("source") != Source.NONE, "a route has a source");
    ANSWERS_ARE_IN_ORDER.require(
        last == null
            ? reply.seq() == 1
            : reply.seq() == last.seq() + 1 && reply.mapVersion() >= last.mapVersion(),
        "the answer does not follow %s",
        last);
    last = reply;
  }

  private long patience() {
    return request.getFollow() ? IDLE_MS : WAIT_MS;
  }
}
