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

/** One request of a {@link Story}: puts each of its answers in words, against the one before. */
final class Chapter {
  private static final int TURNS_SHOWN = 12;

  private final @Nullable RouteRequest request;
  private @Nullable Place target;
  private @Nullable Reply last;
  private int quietPositions;
  private long lastQuietTime;

  /** The request is null if the recording does not show it. */
  Chapter(@Nullable Asked asked) {
    request = asked == null ? null : asked.getRequest();
    if (asked != null && asked.getTarget() != null) {
      see(asked.getTarget());
    }
  }

  /** Takes note of a position, if it is that of this request's target. */
  void see(AgentPosition position) {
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

  /** Counts a next step that only carries on as before, and says whether it was one. */
  boolean passesQuietly(Reply reply, long time) {
    Reply before = last;
    boolean quiet =
        reply.cause() == Cause.POSITION
            && (reply.path() == null || reply.path().isEmpty())
            && (before == null
                ? reply.status() == Status.OK && reply.seq() > 1
                : before.status() == reply.status() && !strays(before, reply));
    if (quiet) {
      last = reply;
      quietPositions++;
      lastQuietTime = time;
    }
    return quiet;
  }

  void closeQuietStretch(Diary diary) {
    if (quietPositions > 0 && last != null) {
      String deed = last.cost() == null ? "Still " + last.status() : "It keeps to its route";
      String left = last.cost() == null ? "" : ", with " + last.outcome() + " left";
      diary.write(
          lastQuietTime,
          List.of(
              "%s for %s, up to %s%s."
                  .formatted(
                      deed, Words.count(quietPositions, "position"), place(last.from()), left)));
    }
    quietPositions = 0;
  }

  /** The paragraph on an answer. */
  List<String> tell(Reply reply, MapHistory history) {
    List<String> lines = new ArrayList<>();
    String cause = cause(reply, history);
    if (cause != null) {
      lines.add(StringUtils.capitalize(cause) + ".");
    }
    lines.add(verdict(reply));
    if (reply.path() != null && reply.path().size() > 1) {
      lines.add(Words.route(reply.path(), TURNS_SHOWN));
    }
    boolean barred = reply.status() == Status.UNREACHABLE || reply.status() == Status.BLOCKED_GOAL;
    if (barred && request != null) {
      lines.addAll(Blame.forNoRoute(history, request, reply.from(), target));
    }
    last = reply.withoutPath();
    return lines;
  }

  /** How things stood after the last answer. */
  String standing() {
    if (last == null) {
      return "At this time it has had no answer yet.";
    }
    return "At this time its last answer%s is %s, at %s."
        .formatted(
            last.request() == null ? "" : " to " + name(last.request()),
            last.outcome(),
            place(last.from()));
  }

  /** With no full paths to show a new route, the sign of one is a cost that rises. */
  private boolean strays(Reply before, Reply now) {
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
    boolean strayed =
        last.status() == Status.OK
            && reply.status() == Status.OK
            && request != null
            && request.getChase() == null;
    return "it moves from %s to %s%s"
        .formatted(place(last.from()), place(reply.from()), strayed ? ", off its route" : "");
  }

  private String verdict(Reply reply) {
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
