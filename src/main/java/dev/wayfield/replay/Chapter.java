package dev.wayfield.replay;

import static dev.wayfield.events.internal.Words.name;
import static dev.wayfield.events.internal.Words.place;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Describes each answer to one request, and how it differs from the one before. */
final class Chapter {
  private static final int TURNS_SHOWN = 12;

  private final @Nullable RouteRequest request;
  private @Nullable Place target;
  private @Nullable Reply last;
  private int routineSteps;
  private long lastRoutineTime;

  /** The request is null if the recording does not show it. */
  Chapter(@Nullable Asked asked) {
    request = asked == null ? null : asked.getRequest();
    if (asked != null && asked.getTarget() != null) {
      onTargetPosition(asked.getTarget());
    }
  }

  /** Keeps a position if it is that of the target that this request chases. */
  void onTargetPosition(AgentPosition position) {
    if (request != null && position.getAgent().equals(request.getChase())) {
      target = position.getAt();
    }
  }

  /** Whether more answers may come. */
  boolean isOpen() {
    if (last == null) {
      return true;
    }
    return (request == null || request.getFollow())
        && switch (last.status()) {
          case INVALID, FAILED, EXPIRED, CANCELLED -> false;
          case ARRIVED -> request != null && request.getChase() != null;
          default -> true;
        };
  }

  /** Counts a next step that just follows the route. Returns false for any other answer. */
  boolean countIfRoutine(Reply reply, long time) {
    Reply before = last;
    boolean routine =
        reply.cause() == Cause.POSITION
            && (reply.path() == null || reply.path().isEmpty())
            && (before == null
                ? reply.status() == Status.OK && reply.seq() > 1
                : before.status() == reply.status() && !leftRoute(before, reply));
    if (routine) {
      last = reply;
      routineSteps++;
      lastRoutineTime = time;
    }
    return routine;
  }

  void flushRoutineSteps(Diary printer) {
    if (routineSteps > 0 && last != null) {
      String action = last.cost() == null ? "Still " + last.status() : "It keeps to its route";
      String left = last.cost() == null ? "" : ", with " + last.outcome() + " left";
      printer.write(
          lastRoutineTime,
          List.of(
              "%s for %s, up to %s%s."
                  .formatted(
                      action, Words.count(routineSteps, "position"), place(last.from()), left)));
    }
    routineSteps = 0;
  }

  /** The paragraph that describes an answer. */
  List<String> describe(Reply reply, MapHistory history) {
    List<String> lines = new ArrayList<>();
    String cause = cause(reply, history);
    if (cause != null) {
      lines.add(StringUtils.capitalize(cause) + ".");
    }
    lines.add(describeResult(reply));
    if (reply.path() != null && reply.path().size() > 1) {
      lines.add(Words.route(reply.path(), TURNS_SHOWN));
    }
    boolean noRoute = reply.status() == Status.UNREACHABLE || reply.status() == Status.BLOCKED_GOAL;
    if (noRoute && request != null) {
      lines.addAll(Blame.forNoRoute(history, request, reply.from(), target));
    }
    last = reply.withoutPath();
    return lines;
  }

  /** A sentence on the latest answer. */
  String describeLatest() {
    if (last == null) {
      return "At this time it has had no answer yet.";
    }
    return "At this time its last answer%s is %s, at %s."
        .formatted(
            last.request() == null ? "" : " to " + name(last.request()),
            last.outcome(),
            place(last.from()));
  }

  /** Without full paths, a rising cost is the only sign of a new route. */
  private boolean leftRoute(Reply before, Reply now) {
    return request != null
        && request.getAnswer() == AnswerKind.NEXT_STEP
        && request.getChase() == null
        && before.cost() != null
        && now.cost() != null
        && now.cost() > before.cost();
  }

  private @Nullable String cause(Reply reply, MapHistory history) {
    if (reply.status() == Status.CANCELLED) {
      return null;
    }
    return switch (reply.cause()) {
      case MAP_CHANGE -> history.cause(reply);
      case POSITION -> move(reply);
      case TARGET_MOVED ->
          target == null ? "its target is gone" : "its target moves to " + place(target);
      case TIMER -> "a timer runs out";
      case REQUEST, OTHER -> null;
    };
  }

  private String move(Reply reply) {
    if (last == null || last.from() == null || Objects.equals(last.from(), reply.from())) {
      return "it reports that it is at " + place(reply.from());
    }
    boolean offRoute =
        last.status() == Status.OK
            && reply.status() == Status.OK
            && request != null
            && request.getChase() == null;
    return "it moves from %s to %s%s"
        .formatted(place(last.from()), place(reply.from()), offRoute ? ", off its route" : "");
  }

  private String describeResult(Reply reply) {
    String reason = reply.message() == null ? "" : ": " + Words.text(reply.message());
    String before = "";
    if (last != null && reply.status() != Status.ARRIVED && reply.status() != Status.CANCELLED) {
      boolean samePlace = last.cost() == null || Objects.equals(last.from(), reply.from());
      before =
          " Before: " + last.outcome() + (samePlace ? "" : " from " + place(last.from())) + ".";
    }
    if (reply.status() == Status.ARRIVED) {
      return "ARRIVED at " + place(reply.from()) + ".";
    }
    if (reply.cost() == null) {
      return StringUtils.stripEnd(reply.status() + reason, ".") + "." + before;
    }
    return "%s from %s: %s%s%s.%s"
        .formatted(
            last == null && reply.cause() == Cause.REQUEST ? "Route" : "New route",
            place(reply.from()),
            reply.outcome(),
            reply.source() == Source.NONE ? "" : ", " + Words.source(reply.source()),
            reply.exact() ? "" : ", perhaps not the cheapest",
            before);
  }
}
