package dev.wayfield.replay.explain;

import static dev.wayfield.events.internal.Descriptions.name;
import static dev.wayfield.events.internal.Descriptions.place;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Statuses;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.replay.explain.MatchExplainer.Explanation;
import dev.wayfield.replay.playback.RecordedAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Describes each answer to one request, and how it differs from the one before. */
final class RequestExplainer {
  private static final int TURNS_SHOWN = 12;

  private final @Nullable RouteRequest request;
  private final @Nullable Long ticket;
  private @Nullable Place target;
  private @Nullable RecordedAnswer last;
  private int routineSteps;
  private long lastRoutineTime;

  /** How the place that the latest answer was for was matched, unless that was trivial. */
  private @Nullable Explanation match;

  private int routineMatches;
  private @Nullable Explanation furthestRoutineMatch;

  /** The request is null if the recording does not show it. */
  RequestExplainer(@Nullable Asked asked) {
    request = asked == null ? null : asked.getRequest();
    ticket = asked == null ? null : asked.getTicket();
    if (asked != null && asked.getTarget() != null) {
      onTargetPosition(asked.getTarget());
    }
  }

  boolean isOf(Asked asked) {
    return Long.valueOf(asked.getTicket()).equals(ticket);
  }

  /** Keeps a position if it is that of the target that this request chases. */
  void onTargetPosition(AgentPosition position) {
    if (request != null && position.getAgent().equals(request.getChase())) {
      target = position.getAt();
    }
  }

  /**
   * Call it before the answer is described. {@code reported} is the place that it is for, if new.
   */
  void noteMatch(RecordedAnswer answer, @Nullable Place reported, MapHistory history) {
    LiveMap map = mapOf(answer, history);
    match =
        map == null
                || reported == null
                || answer.from() == null
                || answer.status() == Status.OFF_MAP
            ? null
            : MatchExplainer.explain(map, reported, answer.from()).orElse(null);
  }

  private @Nullable LiveMap mapOf(RecordedAnswer answer, MapHistory history) {
    return answer.map() == null
        ? null
        : history.map(answer.map(), request == null ? null : request.getProfile());
  }

  /** Whether more answers may come. */
  boolean isOpen() {
    if (last == null) {
      return true;
    }
    return (request == null || request.getFollow())
        && !Statuses.endsTrip(last.status(), request != null && request.getChase() != null);
  }

  /**
   * Counts a next step that just follows the route. Returns false for an answer that is worth a
   * paragraph.
   */
  boolean countIfRoutine(RecordedAnswer answer, long time) {
    RecordedAnswer before = last;
    boolean hasPath = answer.path() != null && !answer.path().isEmpty();
    if (answer.cause() == Cause.TRAFFIC
        && !hasPath
        && (before == null || before.outcome().equals(answer.outcome()))) {
      // Only its grant has changed, and MemberExplainer tells of that.
      last = answer;
      return true;
    }
    boolean routine =
        answer.cause() == Cause.POSITION
            && !hasPath
            && (before == null
                ? answer.status() == Status.OK && answer.seq() > 1
                : before.status() == answer.status() && !leftRoute(before, answer));
    if (routine) {
      last = answer;
      routineSteps++;
      lastRoutineTime = time;
      if (match != null) {
        routineMatches++;
        if (furthestRoutineMatch == null || match.distance() > furthestRoutineMatch.distance()) {
          furthestRoutineMatch = match;
        }
      }
    }
    return routine;
  }

  void flushRoutineSteps(TimelinePrinter printer) {
    if (routineSteps > 0 && last != null) {
      String action = last.cost() == null ? "Still " + last.status() : "It keeps to its route";
      String left = last.cost() == null ? "" : ", with " + last.outcome() + " left";
      List<String> lines = new ArrayList<>();
      lines.add(
          "%s for %s, up to %s%s."
              .formatted(
                  action, Descriptions.count(routineSteps, "position"), place(last.from()), left));
      if (furthestRoutineMatch != null) {
        lines.add(
            "%s had to be matched. The furthest off: %s"
                .formatted(
                    Descriptions.count(routineMatches, "position"), furthestRoutineMatch.text()));
      }
      printer.write(lastRoutineTime, lines);
    }
    routineSteps = 0;
    routineMatches = 0;
    furthestRoutineMatch = null;
  }

  /** The paragraph that describes an answer. */
  List<String> describe(RecordedAnswer answer, MapHistory history) {
    List<String> lines = new ArrayList<>();
    String cause = cause(answer, history);
    if (cause != null) {
      lines.add(StringUtils.capitalize(cause) + ".");
    }
    if (match != null) {
      lines.add("Its position " + match.text());
    }
    lines.add(describeResult(answer));
    describeGoalMatch(answer, history).ifPresent(lines::add);
    if (answer.path() != null && answer.path().size() > 1) {
      lines.add(Descriptions.route(answer.path(), TURNS_SHOWN));
    }
    boolean noRoute =
        answer.status() == Status.UNREACHABLE || answer.status() == Status.BLOCKED_GOAL;
    if (noRoute && request != null) {
      lines.addAll(ClosureExplainer.forNoRoute(history, request, answer.from(), target));
    }
    last = answer.withoutPath();
    return lines;
  }

  /** Only the first route says this, as later ones mostly end at the same point. */
  private Optional<String> describeGoalMatch(RecordedAnswer answer, MapHistory history) {
    LiveMap map = mapOf(answer, history);
    List<Place> path = answer.path();
    Place goal = request == null ? null : request.getTo();
    if (last != null
        || answer.status() != Status.OK
        || map == null
        || goal == null
        || path == null
        || path.isEmpty()) {
      return Optional.empty();
    }
    return MatchExplainer.explain(map, goal, path.get(path.size() - 1))
        .map(found -> "Its goal " + found.text());
  }

  /** A sentence on the latest answer. */
  String describeLatest() {
    if (last == null) {
      return "At this time it has had no answer yet.";
    }
    return "At this time its last answer%s is %s, at %s.%s"
        .formatted(
            last.request() == null ? "" : " to " + name(last.request()),
            last.outcome(),
            place(last.from()),
            match == null ? "" : " Its position " + match.text());
  }

  /** Without full paths, a rising cost is the only sign of a new route. */
  private boolean leftRoute(RecordedAnswer before, RecordedAnswer now) {
    return request != null
        && request.getAnswer() == AnswerKind.NEXT_STEP
        && request.getChase() == null
        && before.cost() != null
        && now.cost() != null
        && now.cost() > before.cost();
  }

  private @Nullable String cause(RecordedAnswer answer, MapHistory history) {
    if (answer.status() == Status.CANCELLED) {
      return null;
    }
    return switch (answer.cause()) {
      case TRAFFIC -> "other members moved";
      case MAP_CHANGE -> history.cause(answer);
      case POSITION -> move(answer);
      case TARGET_MOVED ->
          target == null ? "its target is gone" : "its target moves to " + place(target);
      case TIMER -> "a timer runs out";
      case REQUEST, OTHER -> null;
    };
  }

  private String move(RecordedAnswer answer) {
    if (last == null || last.from() == null || Objects.equals(last.from(), answer.from())) {
      return "it reports that it is at " + place(answer.from());
    }
    boolean offRoute =
        last.status() == Status.OK
            && answer.status() == Status.OK
            && request != null
            && request.getChase() == null;
    return "it moves from %s to %s%s"
        .formatted(place(last.from()), place(answer.from()), offRoute ? ", off its route" : "");
  }

  private String describeResult(RecordedAnswer answer) {
    String reason = answer.message() == null ? "" : ": " + Descriptions.text(answer.message());
    String before = "";
    if (last != null && answer.status() != Status.ARRIVED && answer.status() != Status.CANCELLED) {
      boolean samePlace = last.cost() == null || Objects.equals(last.from(), answer.from());
      before =
          " Before: " + last.outcome() + (samePlace ? "" : " from " + place(last.from())) + ".";
    }
    if (answer.status() == Status.ARRIVED) {
      return "ARRIVED at " + place(answer.from()) + ".";
    }
    if (answer.cost() == null) {
      return StringUtils.stripEnd(answer.status() + reason, ".") + "." + before;
    }
    return "%s from %s: %s%s%s.%s"
        .formatted(
            last == null && answer.cause() == Cause.REQUEST ? "Route" : "New route",
            place(answer.from()),
            answer.outcome(),
            answer.source() == Source.NONE ? "" : ", " + Descriptions.source(answer.source()),
            answer.exact() ? "" : ", perhaps not the cheapest",
            before);
  }
}
