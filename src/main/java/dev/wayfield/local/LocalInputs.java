package dev.wayfield.local;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.RequiredFields;
import org.jspecify.annotations.Nullable;

/** Checks what the service leaves to Avro and to its clock, and words the refusals. */
final class LocalInputs {
  private LocalInputs() {}

  /** Throws unless the run can take the event with its clock staying at {@code now}. */
  static void check(EventRecord event, long now) {
    try {
      RequiredFields.check(event);
    } catch (NullPointerException e) {
      throw refused(event, e.getMessage());
    }
    if (event instanceof MapChange change && change.getPart() != null) {
      throw refused(event, "it is one part of a change; send the change whole, however large");
    }
    // Following a wall-clock time from a game's clock would expire every trip and overlay.
    if (event.hasField("time") && event.get("time") instanceof Long time && time > now) {
      throw refused(
          event,
          "its time, %d, is later than the planner's clock, %d; leave the time out, or call advanceTo first"
              .formatted(time, now));
    }
  }

  static IllegalArgumentException refused(EventRecord event, @Nullable String reason) {
    return new IllegalArgumentException(describe(event) + " is refused: " + reason);
  }

  private static String describe(EventRecord event) {
    if (event instanceof MapChange change) {
      return "the change" + naming(" to ", change.getMap());
    } else if (event instanceof AgentPosition position) {
      return "the position" + naming(" of ", position.getAgent());
    } else if (event instanceof RouteRequest request) {
      return "the request" + naming(" of ", request.getAgent());
    }
    return event instanceof Query ? "the query" : "the " + event.getSchema().getName();
  }

  private static String naming(String preposition, @Nullable String name) {
    return name == null || name.isEmpty() ? "" : preposition + Descriptions.name(name);
  }
}
