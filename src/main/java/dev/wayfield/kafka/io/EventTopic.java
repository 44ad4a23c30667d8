package dev.wayfield.kafka.io;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The public topics of a deployment. */
public enum EventTopic {
  MAP_CHANGES("map-changes"),
  AGENT_POSITIONS("agent-positions"),
  ROUTE_REQUESTS("route-requests"),
  QUERIES("queries"),
  NEXT_STEPS("next-steps"),
  FULL_PATHS("full-paths"),
  QUERY_ANSWERS("query-answers"),
  MAP_STATUS("map-status"),
  DEAD_LETTERS("dead-letters"),

  // These exist only where a VDA 5050 bridge has run.
  VEHICLE_ACTIONS("vehicle-actions"),
  ACTION_RESULTS("action-results");

  private final String suffix;

  EventTopic(String suffix) {
    this.suffix = suffix;
  }

  public String withPrefix(String prefix) {
    return prefix + suffix;
  }

  /** The topics that the service answers on, with the type of event on each. */
  public static Map<String, Class<? extends EventRecord>> outputs(String prefix) {
    return Map.of(
        NEXT_STEPS.withPrefix(prefix),
        NextStep.class,
        FULL_PATHS.withPrefix(prefix),
        FullPath.class,
        QUERY_ANSWERS.withPrefix(prefix),
        QueryAnswer.class,
        MAP_STATUS.withPrefix(prefix),
        MapStatus.class,
        DEAD_LETTERS.withPrefix(prefix),
        DeadLetter.class);
  }

  /** The topics on which clients send the service events. */
  public static List<String> inputs(String prefix) {
    return Stream.of(MAP_CHANGES, AGENT_POSITIONS, ROUTE_REQUESTS, QUERIES)
        .map(topic -> topic.withPrefix(prefix))
        .toList();
  }
}
