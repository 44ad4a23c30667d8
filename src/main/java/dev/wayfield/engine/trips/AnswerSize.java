package dev.wayfield.engine.trips;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.Places;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests an answer against the limit on a record. It encodes only those that come near the limit.
 */
final class AnswerSize {
  /** More than all fields but the places can take, with names at their limit. */
  private static final int MAX_HEADER_BYTES = 40_000;

  /** Without its names. */
  private static final int MAX_PLACE_BYTES = 48;

  private static final AvroCodec<NextStep> NEXT_STEPS = new AvroCodec<>(new NextStep());
  private static final AvroCodec<FullPath> FULL_PATHS = new AvroCodec<>(new FullPath());

  private AnswerSize() {}

  /** Whether each of its events takes at most this many bytes. */
  static boolean fits(Answer answer, int maxBytes) {
    NextStep step = answer.nextStep();
    FullPath path = answer.fullPath();
    return (step == null
            || upperBound(step.getAhead(), step.getFrom(), step.getTo(), step.getNext()) <= maxBytes
            || NEXT_STEPS.encode(step).length <= maxBytes)
        && (path == null
            || upperBound(path.getPath(), path.getFrom(), path.getTo()) <= maxBytes
            || FULL_PATHS.encode(path).length <= maxBytes);
  }

  private static long upperBound(List<Place> places, @Nullable Place... others) {
    long bytes = MAX_HEADER_BYTES;
    for (Place other : others) {
      bytes += upperBound(other);
    }
    for (Place place : places) {
      bytes += upperBound(place);
    }
    return bytes;
  }

  private static long upperBound(@Nullable Place place) {
    return MAX_PLACE_BYTES + (place == null ? 0 : 3L * Places.nameLength(place));
  }
}
