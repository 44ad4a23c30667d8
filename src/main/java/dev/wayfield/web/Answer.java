package dev.wayfield.web;

import dev.wayfield.events.Cause;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.replay.Reply;
import org.jspecify.annotations.Nullable;

/**
 * A next step or a full path as the page lists it, without places, and with long texts truncated.
 *
 * @param time when the viewer saw it
 */
record Answer(
    long time,
    @Nullable String request,
    long seq,
    @Nullable String map,
    long mapVersion,
    Status status,
    Cause cause,
    @Nullable String change,
    @Nullable Double cost,
    boolean exact,
    Source source,
    @Nullable Long positionTime,
    @Nullable String message) {

  static Answer of(Reply reply, long time) {
    return new Answer(
        time,
        Names.truncate(reply.request()),
        reply.seq(),
        Names.truncate(reply.map()),
        reply.mapVersion(),
        reply.status(),
        reply.cause(),
        Names.truncate(reply.change()),
        reply.cost(),
        reply.exact(),
        reply.source(),
        reply.positionTime(),
        Names.truncate(reply.message()));
  }
}
