package dev.wayfield.planner.trips;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.RecordCopies;
import org.jspecify.annotations.Nullable;

/** The names by which a request is known. Its answers repeat them, and no route depends on them. */
record Label(String agent, @Nullable String id, @Nullable String tag) {
  /** For a request that trips share. No agent's name is empty. */
  static final Label NONE = new Label("", null, null);

  static Label of(RouteRequest request) {
    return new Label(request.getAgent(), request.getId(), request.getTag());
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
