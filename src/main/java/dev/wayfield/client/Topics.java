package dev.wayfield.client;

import dev.wayfield.kafka.io.EventTopic;

/**
 * The topics of one deployment. Deployments with different prefixes can share a cluster.
 *
 * @param prefix put before each name as it is, so it usually ends in a dot
 */
public record Topics(String prefix) {
  public static final String DEFAULT_PREFIX = "wayfield.";

  public Topics {
    if (!prefix.matches("[A-Za-z0-9._-]{0,100}")) {
      throw new IllegalArgumentException(
          "The prefix '"
              + prefix
              + "' cannot begin a topic's name; use up to 100 letters, digits, '.', '_' and '-'.");
    }
  }

  public String mapChanges() {
    return EventTopic.MAP_CHANGES.withPrefix(prefix);
  }

  public String agentPositions() {
    return EventTopic.AGENT_POSITIONS.withPrefix(prefix);
  }

  public String routeRequests() {
    return EventTopic.ROUTE_REQUESTS.withPrefix(prefix);
  }

  public String queries() {
    return EventTopic.QUERIES.withPrefix(prefix);
  }

  public String nextSteps() {
    return EventTopic.NEXT_STEPS.withPrefix(prefix);
  }

  public String fullPaths() {
    return EventTopic.FULL_PATHS.withPrefix(prefix);
  }

  public String queryAnswers() {
    return EventTopic.QUERY_ANSWERS.withPrefix(prefix);
  }

  public String mapStatus() {
    return EventTopic.MAP_STATUS.withPrefix(prefix);
  }

  public String deadLetters() {
    return EventTopic.DEAD_LETTERS.withPrefix(prefix);
  }

  /** The VDA 5050 bridge makes this topic and the next, and the service uses neither. */
  public String vehicleActions() {
    return EventTopic.VEHICLE_ACTIONS.withPrefix(prefix);
  }

  public String actionResults() {
    return EventTopic.ACTION_RESULTS.withPrefix(prefix);
  }

  /** Any name with the prefix before it. */
  public String prefixed(String name) {
    return prefix + name;
  }
}
