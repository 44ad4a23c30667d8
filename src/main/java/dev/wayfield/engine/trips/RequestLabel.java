package dev.wayfield.engine.trips;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.RecordCopies;
import org.jspecify.annotations.Nullable;

/** The names by which a request is known. Its answers repeat them, and no route depends on them. */
record RequestLabel(String agent, @Nullable String id, @Nullable String tag) {
  /** For a request that trips share. No agent's name is empty. */
  static final RequestLabel NONE = new RequestLabel("", null, null);

  static RequestLabel of(RouteRequest request) {
    return new RequestLabel(request.getAgent(), request.getId(), request.getTag());
  }

  /** A shallow copy of a request that has this label, no time and no start. */
  RouteRequest applyTo(RouteRequest request) {
    RouteRequest copy = RecordCopies.shallowCopy(request, new RouteRequest());
    copy.setAgent(agent);
    copy.setId(id);
    copy.setTag(tag);
    copy.setTime(null);
    copy.setFrom(null);
    return copy;
  }
}
