package dev.wayfield.engine.trips;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteMeasure;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Builds one answer: a {@link NextStep}, a {@link FullPath} or both, as the request asked. */
final class AnswerBuilder {
  private static final int MAX_MESSAGE_LENGTH = 2_000;

  /** For each field of a FullPath, the position of the NextStep's field of that name, or -1. */
  private static final int[] SHARED_FIELDS =
      FullPath.getClassSchema().getFields().stream()
          .map(field -> NextStep.getClassSchema().getField(field.name()))
          .mapToInt(shared -> shared == null ? -1 : shared.pos())
          .toArray();

  private final RouteRequest request;
  private final String agent;

  /** Collects the fields that both events have, even if it is not sent itself. */
  private final NextStep step = new NextStep();

  private AnswerBuilder(
      RouteRequest request, RequestLabel label, long seq, Trigger trigger, long mapVersion) {
    this.request = request;
    agent = label.agent();
    step.setAgent(agent);
    step.setRequest(truncated(label.id()));
    step.setTag(truncated(label.tag()));
    step.setSeq(seq);
    step.setMap(truncated(request.getMap()));
    step.setMapVersion(mapVersion);
    step.setCause(trigger.cause());
    step.setChange(truncated(trigger.changeId()));
    step.setSource(Source.NONE);
    step.setAhead(new ArrayList<>(0));
    step.setHorizon(new ArrayList<>(0));
  }

  static AnswerBuilder nextAnswerTo(TrackedTrip trip, Trigger trigger, long mapVersion) {
    var builder =
        new AnswerBuilder(
            trip.request(), trip.label(), trip.answersSent() + 1, trigger, mapVersion);
    builder.step.setPositionTime(trip.lastPosition().time());
    return builder;
  }

  /** For a request that never becomes a trip. */
  static AnswerBuilder onlyAnswerTo(RouteRequest request, long mapVersion) {
    return new AnswerBuilder(request, RequestLabel.of(request), 1, Trigger.REQUEST, mapVersion);
  }

  Answer noRoute(Refusal refusal, @Nullable Place from) {
    setStatus(refusal.status(), refusal.message(), from);
    return answer(wantsPath() ? fullPath(new ArrayList<>(0)) : null);
  }

  /** {@code withPath} is false if the agent has the path already, and needs only its next step. */
  Answer routed(RouteDecision.Routed routed, boolean withPath) {
    Route route = routed.route();
    boolean arrived = routed.status() == Status.ARRIVED;
    setStatus(routed.status(), routed.message(), routed.from());
    step.setTo(arrived ? routed.from() : routed.to());
    RouteMeasure rest = arrived ? routed.rest().onArrival() : routed.rest();
    step.setCost(rest.cost());
    step.setLength(rest.length());
    step.setSeconds(rest.seconds());
    step.setExact(arrived || routed.isExact());
    step.setSource(routed.quality().source());
    // The coordinator says where a member of a fleet goes next.
    if (wantsStep() && !arrived && !request.getCoordinated()) {
      step.setNext(route.next(routed.position()));
      if (request.getLookahead() > 0) {
        route.addPlaces(routed.position(), request.getLookahead(), step.getAhead());
      }
      if (routed.status() == Status.OK && route.isEnd(routed.position())) {
        // It was only matched to the end, and has yet to get there.
        step.setNext(routed.to());
        if (request.getLookahead() > 0) {
          step.getAhead().add(routed.to());
        }
      }
    }
    if (!withPath || !wantsPath()) {
      return answer(null);
    }
    List<Place> path = new ArrayList<>(route.maxPlaceCount());
    path.add(routed.from());
    if (!arrived) {
      route.addPlaces(routed.position(), Double.POSITIVE_INFINITY, path);
    }
    return answer(fullPath(path));
  }

  private void setStatus(Status status, @Nullable String message, @Nullable Place from) {
    step.setStatus(status);
    step.setMessage(StringUtils.abbreviate(message, MAX_MESSAGE_LENGTH));
    step.setFrom(from);
  }

  private FullPath fullPath(List<Place> places) {
    var path = new FullPath();
    for (int field = 0; field < SHARED_FIELDS.length; field++) {
      if (SHARED_FIELDS[field] >= 0) {
        path.put(field, step.get(SHARED_FIELDS[field]));
      }
    }
    path.setPath(places);
    return path;
  }

  private Answer answer(@Nullable FullPath path) {
    return new Answer(agent, wantsStep() ? step : null, path);
  }

  private boolean wantsStep() {
    return request.getAnswer() != AnswerKind.FULL_PATH;
  }

  private boolean wantsPath() {
    return request.getAnswer() != AnswerKind.NEXT_STEP;
  }

  /** A request with a name over the limit is invalid, but its answer must still fit in a record. */
  private static @Nullable String truncated(@Nullable String name) {
    return StringUtils.truncate(name, Limits.MAX_NAME_LENGTH);
  }
}
