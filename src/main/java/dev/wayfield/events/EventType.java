package dev.wayfield.events;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of {@code type} in the JSON form. */
enum EventType {
  MAP_CHANGE("map-change", MapChange.class),
  POSITION("position", AgentPosition.class),
  REQUEST("request", RouteRequest.class),
  QUERY("query", Query.class),
  VEHICLE_ACTIONS("vehicle-actions", VehicleActions.class),
  NEXT_STEP("next-step", NextStep.class),
  FULL_PATH("full-path", FullPath.class),
  QUERY_ANSWER("query-answer", QueryAnswer.class),
  ACTION_RESULT("action-result", ActionResult.class),
  MAP_STATUS("map-status", MapStatus.class),
  DEAD_LETTER("dead-letter", DeadLetter.class);

  static final String FIELD = "type";
  static final List<String> LABELS = Arrays.stream(values()).map(type -> type.label).toList();
  private static final List<EventType> ALL = List.of(values());

  final String label;
  final Class<? extends EventRecord> recordClass;

  EventType(String label, Class<? extends EventRecord> recordClass) {
    this.label = label;
    this.recordClass = recordClass;
  }

  static @Nullable EventType labelled(String label) {
    int index = LABELS.indexOf(label);
    return index < 0 ? null : ALL.get(index);
  }

  /** Null for a record that is only part of an event. */
  static @Nullable EventType of(Class<?> recordClass) {
    for (EventType type : ALL) {
      if (type.recordClass == recordClass) {
        return type;
      }
    }
    return null;
  }
}
