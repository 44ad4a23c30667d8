package dev.wayfield.tools.web.page;

import dev.wayfield.events.Cause;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.replay.playback.RecordedAnswer;
import org.jspecify.annotations.Nullable;

/**
 * A next step or a full path as the page lists it, without places, and with long texts truncated.
 *
 * @param time when the viewer saw it
 * @param forNoTrip whether it is a grant to a member that has no trip
 */
record AnswerView(
    long time,
    @Nullable String request,
    long seq,
    @Nullable String map,
    long mapVersion,
    Status status,
    Cause cause,
    @Nullable String change,
    @Nullable Double cost,
    @Nullable Double length,
    @Nullable Double seconds,
    boolean exact,
    Source source,
    @Nullable Long positionTime,
    @Nullable String message,
    boolean forNoTrip) {

  static AnswerView of(RecordedAnswer answer, long time) {
    return new AnswerView(
        time,
        TextLimits.truncate(answer.request()),
        answer.seq(),
        TextLimits.truncate(answer.map()),
        answer.mapVersion(),
        answer.status(),
        answer.cause(),
        TextLimits.truncate(answer.change()),
        answer.cost(),
        answer.length(),
        answer.seconds(),
        answer.exact(),
        answer.source(),
        answer.positionTime(),
        TextLimits.truncate(answer.message()),
        answer.isForNoTrip());
  }
}
