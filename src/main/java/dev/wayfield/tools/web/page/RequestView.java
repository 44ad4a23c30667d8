package dev.wayfield.tools.web.page;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.tools.web.page.AnswerHistory.Topic;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request of an agent, as far as it has been seen. Its first answer may be read before the
 * request is, and an old trip's request may never be read.
 */
final class RequestView {
  /** How far apart the times of a request and its first answer may seem to be. */
  private static final long MAX_GAP_MS = 60_000;

  /** With no id, little but time ties an answer to its request. */
  private static final long MAX_LEAD_WITH_NO_ID_MS = 2000;

  /** The places of its latest answer. */
  record Ends(@Nullable PlaceView from, @Nullable PlaceView next, @Nullable PlaceView to) {
    static final Ends NONE = new Ends(null, null, null);

    static Ends of(@Nullable Place from, @Nullable Place next, @Nullable Place to) {
      return new Ends(
          PlaceView.ofNullable(from), PlaceView.ofNullable(next), PlaceView.ofNullable(to));
    }
  }

  final @Nullable String id;

  /** When the first of it was seen. */
  final long time;

  /** Null until the request itself has been seen. */
  @Nullable DestinationView destination;

  boolean isTrip;
  Ends ends = Ends.NONE;

  /** Its first answer on each topic. A trip's have moved to the agent's history. */
  final Map<Topic, AnswerView> firstAnswers = new EnumMap<>(Topic.class);

  private final Set<Topic> answeredOn = EnumSet.noneOf(Topic.class);
  private AnswerKind wanted = AnswerKind.BOTH;

  RequestView(@Nullable String id, long time) {
    this.id = id;
    this.time = time;
  }

  void setRequest(RouteRequest request) {
    destination = DestinationView.of(request);
    wanted = request.getAnswer();
  }

  /** Whether only answers to this have been seen, and they may be to a request seen just now. */
  boolean mayAnswer(RouteRequest request, long seenAt) {
    return destination == null
        && Objects.equals(id, TextLimits.truncate(request.getId()))
        && (isTrip ? request.getFollow() : time >= seenAt - maxLeadMs())
        && answeredOn.stream().allMatch(topic -> comesOn(request.getAnswer(), topic));
  }

  /** Whether this may be its first answer on that topic. */
  boolean awaits(AnswerView answer, Topic topic) {
    if (!Objects.equals(id, answer.request()) || answeredOn.contains(topic)) {
      return false;
    }
    if (destination == null) {
      return answer.time() <= time + maxLeadMs() && (isTrip || answer.time() >= time - maxLeadMs());
    }
    return comesOn(wanted, topic) && answer.time() >= time - maxLeadMs();
  }

  /** Whether its first answer should have come by then, and was probably skipped. */
  boolean isOverdue(long now) {
    return now > time + MAX_GAP_MS;
  }

  void setAnsweredOn(Topic topic) {
    answeredOn.add(topic);
  }

  @Nullable AnswerView firstAnswer() {
    return firstAnswers.values().stream().findFirst().orElse(null);
  }

  private long maxLeadMs() {
    return id == null ? MAX_LEAD_WITH_NO_ID_MS : MAX_GAP_MS;
  }

  private static boolean comesOn(AnswerKind kind, Topic topic) {
    return kind != (topic == Topic.NEXT_STEPS ? AnswerKind.FULL_PATH : AnswerKind.NEXT_STEP);
  }
}
