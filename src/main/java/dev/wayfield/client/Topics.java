package dev.wayfield.client;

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
    return prefixed("map-changes");
  }

  public String agentPositions() {
    return prefixed("agent-positions");
  }

  public String routeRequests() {
    return prefixed("route-requests");
  }

  public String nextSteps() {
    return prefixed("next-steps");
  }

  public String fullPaths() {
    return prefixed("full-paths");
  }

  public String mapStatus() {
    return prefixed("map-status");
  }

  public String deadLetters() {
    return prefixed("dead-letters");
  }

  /** Any name with the prefix before it. */
  public String prefixed(String name) {
    return prefix + name;
  }
}
