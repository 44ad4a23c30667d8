package dev.wayfield.simulation;

import static dev.wayfield.simulation.Invariant.ANSWERED_ONCE;
import static dev.wayfield.simulation.Invariant.CHANGES_APPLY_WHOLE;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.simulation.Invariant.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Follows a run event by event, and passes each event to the checker of each open request. Requests
 * must have distinct ids, and only {@link EventBuilders#clock} may move time, so that every output
 * has one possible cause.
 */
final class RunChecker {
  final ReferenceMaps expectedMaps = new ReferenceMaps();
  private final Map<String, AgentPosition> positions = new HashMap<>();
  private final Map<String, RequestChecker> open = new LinkedHashMap<>();

  /** By map and name, the agents that are being chased. */
  private final Map<List<String>, AgentPosition> targets = new HashMap<>();

  private long now;

  /** Throws a {@link Violation} unless these are the right outputs for the event. */
  void check(EventRecord event, List<EventRecord> outputs) {
    List<MapStatus> statuses =
        outputs.stream().filter(MapStatus.class::isInstance).map(MapStatus.class::cast).toList();
    ANSWERED_ONCE.require(
        outputs.stream().noneMatch(DeadLetter.class::isInstance), "the event is no dead letter");
    if (event instanceof AgentPosition tick && tick.getTime() != null && tick.getTime() > now) {
      onTime(tick.getTime(), outputs);
      return;
    }
    CHANGES_APPLY_WHOLE.require(
        statuses.size() == (event instanceof MapChange ? 1 : 0), "there are statuses %s", statuses);
    if (event instanceof MapChange change) {
      expectedMaps.apply(change, statuses.get(0), now);
      onChange(statuses.get(0), outputs);
    } else if (event instanceof AgentPosition position) {
      onPosition(position, outputs);
    } else {
      onRequest((RouteRequest) event, outputs);
    }
  }

  /** Each expiry is a change of its own, and it caused the outputs after its status. */
  private void onTime(long time, List<EventRecord> outputs) {
    now = time;
    int from = 0;
    for (int to = 0; to <= outputs.size(); to++) {
      if (to == outputs.size() || outputs.get(to) instanceof MapStatus) {
        List<EventRecord> stretch = outputs.subList(from, to);
        if (!stretch.isEmpty() && stretch.get(0) instanceof MapStatus status) {
          expectedMaps.expire(status, now);
          onChange(status, stretch);
        } else {
          hear(stretch, request -> null, null, null);
        }
        from = to;
      }
    }
    positions.values().removeIf(position -> now - position.getTime() > RequestChecker.IDLE_MS);
    expectedMaps.checkNothingIsOverdue(now);
    open.values().forEach(each -> each.checkNotOverdue(now));
  }

  private void onChange(MapStatus status, List<EventRecord> outputs) {
    hear(
        outputs,
        request ->
            status.getAccepted() && status.getMap().equals(request.getMap())
                ? Cause.MAP_CHANGE
                : null,
        status.getChange(),
        null);
  }

  private void onPosition(AgentPosition event, List<EventRecord> outputs) {
    String agent = event.getAgent();
    long time = event.getTime() == null ? now : event.getTime();
    if (positions.containsKey(agent) && time < positions.get(agent).getTime()) {
      hear(outputs, request -> null, null, null);
      return;
    }
    if (event.getGone()) {
      positions.remove(agent);
    } else {
      var position = Positions.of(agent, event.getMap(), event.getAt(), time, false);
      positions.put(agent, position);
      open.values().stream()
          .filter(each -> each.request.getAgent().equals(agent))
          .forEach(each -> each.moveTo(position, now));
    }
    hear(
        outputs,
        request ->
            agent.equals(request.getAgent())
                ? Cause.POSITION
                : agent.equals(request.getChase()) ? Cause.TARGET_MOVED : null,
        null,
        event.getGone() ? tripOf(agent) : null);
  }

  private void onRequest(RouteRequest request, List<EventRecord> outputs) {
    RequestChecker ended =
        request.getCancel() || request.getFollow() ? tripOf(request.getAgent()) : null;
    if (!request.getCancel()) {
      open.put(
          request.getId(),
          new RequestChecker(request, expectedMaps, positions.get(request.getAgent()), now));
    }
    hear(outputs, each -> each.equals(request) ? Cause.REQUEST : null, null, ended);
  }

  private AgentPosition targetOf(RouteRequest chase) {
    AgentPosition position = positions.get(chase.getChase());
    return targets.compute(
        Arrays.asList(chase.getMap(), chase.getChase()),
        (key, before) -> position == null ? null : expectedMaps.onLastFloor(position, before));
  }

  private void forgetTargetsOfNoOne() {
    targets
        .keySet()
        .retainAll(
            open.values().stream()
                .filter(each -> !each.isOver() && each.hasBegun())
                .map(each -> Arrays.asList(each.request.getMap(), each.request.getChase()))
                .toList());
  }

  private RequestChecker tripOf(String agent) {
    return open.values().stream()
        .filter(each -> each.request.getFollow() && each.request.getAgent().equals(agent))
        .findFirst()
        .orElse(null);
  }

  /** Gives every open request its share of the outputs, even if that is nothing. */
  private void hear(
      List<EventRecord> outputs,
      Function<RouteRequest, Cause> concern,
      String change,
      RequestChecker ended) {
    List<ObservedAnswer> replies = new ArrayList<>(ObservedAnswer.among(outputs));
    for (RequestChecker each : open.values()) {
      forgetTargetsOfNoOne();
      RouteRequest request = each.request;
      List<ObservedAnswer> own =
          replies.stream().filter(r -> request.getId().equals(r.request())).toList();
      replies.removeAll(own);
      try {
        ObservedAnswer reply = own.isEmpty() ? null : own.get(0);
        AgentPosition target = targetOf(request);
        if (each == ended) {
          each.checkCancelled(reply);
        } else {
          each.check(concern.apply(request), change, target, reply, now);
        }
        for (ObservedAnswer further : own.subList(Math.min(1, own.size()), own.size())) {
          ANSWERED_ONCE.require(
              !each.isOver() && further.status() == Status.EXPIRED, "it is answered twice");
          each.check(null, null, target, further, now);
        }
      } catch (Violation violation) {
        throw violation.about("request " + request.getId());
      }
    }
    open.values().removeIf(RequestChecker::isOver);
    ANSWERED_ONCE.require(replies.isEmpty(), "these answer no open request: %s", replies);
  }
}
