package dev.wayfield.planner.trips;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.planner.Answer;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.trips.Advice.Way;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Words one piece of advice as the events that go out. */
final class Replies {
  private static final int MAX_MESSAGE_LENGTH = 2_000;

  /** More than all fields but the places can take, with names at their limit. */
  private static final int MAX_HEADER_BYTES = 40_000;

  private static final int MAX_PLACE_BYTES = 33;
  private static final AvroCodec<NextStep> NEXT_STEPS = new AvroCodec<>(new NextStep());
  private static final AvroCodec<FullPath> FULL_PATHS = new AvroCodec<>(new FullPath());

  private final RouteRequest request;
  private final Label label;
  private final Advice advice;
  private final boolean arrived;
  private final Occasion occasion;
  private final long seq;
  private final @Nullable Long positionTime;

  /** Why an answer is made, and for which version of the map. */
  record Occasion(Cause cause, @Nullable String change, long mapVersion) {}

  /** For a trip's next answer. */
  Replies(Trip trip, Advice advice, Occasion occasion) {
    this(
        trip.request(),
        trip.label(),
        trip.progress.getSeq(),
        trip.positionTime(),
        advice,
        occasion);
  }

  /** For the one answer to a request that never becomes a trip. */
  Replies(RouteRequest request, Advice advice, Occasion occasion) {
    this(request, Label.of(request), 0, null, advice, occasion);
  }

  private Replies(
      RouteRequest request,
      Label label,
      long answered,
      @Nullable Long positionTime,
      Advice advice,
      Occasion occasion) {
    this.request = request;
    this.label = label;
    this.advice = advice;
    this.arrived = advice.status() == Status.ARRIVED;
    this.occasion = occasion;
    this.seq = answered + 1;
    this.positionTime = positionTime;
  }

  /** The answer on the topics asked for, or null if that leaves nothing to send. */
  @Nullable Answer answer(boolean withFullPath) {
    boolean step = request.getAnswer() != AnswerKind.FULL_PATH;
    boolean path = withFullPath && request.getAnswer() != AnswerKind.NEXT_STEP;
    return step || path
        ? new Answer(label.agent(), step ? nextStep() : null, path ? fullPath() : null)
        : null;
  }

  /** Whether each of its events is within the limit on a record. */
  static boolean fits(Answer answer, int maxBytes) {
    NextStep step = answer.nextStep();
    FullPath path = answer.fullPath();
    return (step == null
            || mostBytes(step.getAhead(), step.getFrom(), step.getTo(), step.getNext()) <= maxBytes
            || NEXT_STEPS.encode(step).length <= maxBytes)
        && (path == null
            || mostBytes(path.getPath(), path.getFrom(), path.getTo()) <= maxBytes
            || FULL_PATHS.encode(path).length <= maxBytes);
  }

  private NextStep nextStep() {
    Way way = arrived ? null : advice.way();
    List<Place> ahead = new ArrayList<>(0);
    if (way != null && request.getLookahead() > 0) {
      way.route().addPlaces(way.position(), request.getLookahead(), ahead);
    }
    return new NextStep(
        label.agent(),
        clipped(label.id()),
        clipped(label.tag()),
        seq,
        clipped(request.getMap()),
        occasion.mapVersion,
        advice.status(),
        advice.from(),
        to(),
        cost(),
        isExact(),
        source(),
        occasion.cause,
        clipped(occasion.change),
        positionTime,
        message(),
        way == null ? null : way.route().next(way.position()),
        ahead);
  }

  private FullPath fullPath() {
    Way way = advice.way();
    List<Place> path = new ArrayList<>(way == null ? 0 : way.route().mostPlaces());
    if (way != null) {
      path.add(advice.from());
      if (!arrived) {
        way.route().addPlaces(way.position(), Double.POSITIVE_INFINITY, path);
      }
    }
    return new FullPath(
        label.agent(),
        clipped(label.id()),
        clipped(label.tag()),
        seq,
        clipped(request.getMap()),
        occasion.mapVersion,
        advice.status(),
        advice.from(),
        to(),
        cost(),
        isExact(),
        source(),
        occasion.cause,
        clipped(occasion.change),
        positionTime,
        message(),
        path);
  }

  private @Nullable Place to() {
    return arrived ? advice.from() : advice.way() == null ? null : advice.way().to();
  }

  private @Nullable Double cost() {
    return advice.way() == null ? null : Double.valueOf(arrived ? 0 : advice.way().cost());
  }

  private boolean isExact() {
    return arrived || (advice.way() != null && advice.way().exact());
  }

  private Source source() {
    return advice.way() == null ? Source.NONE : advice.way().source();
  }

  private @Nullable String message() {
    return StringUtils.abbreviate(advice.message(), MAX_MESSAGE_LENGTH);
  }

  /** A request with a name over the limit is invalid, and its answer must still fit. */
  private static @Nullable String clipped(@Nullable String name) {
    return StringUtils.truncate(name, Limits.MAX_NAME_LENGTH);
  }

  private static long mostBytes(List<Place> places, @Nullable Place... others) {
    long bytes = MAX_HEADER_BYTES;
    for (Place other : others) {
      bytes += mostBytes(other);
    }
    // Either all places of a route name a node, or none does.
    if (!places.isEmpty() && places.get(0).getNode() == null) {
      bytes += (long) places.size() * MAX_PLACE_BYTES;
    } else {
      bytes += places.stream().mapToLong(Replies::mostBytes).sum();
    }
    return bytes;
  }

  private static long mostBytes(@Nullable Place place) {
    return MAX_PLACE_BYTES + (place == null ? 0 : 3L * StringUtils.length(place.getNode()));
  }
}
