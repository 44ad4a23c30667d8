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
    return named("map-changes");
  }

  public String agentPositions() {
    return named("agent-positions");
  }

  public String routeRequests() {
    return named("route-requests");
  }

  public String nextSteps() {
    return named("next-steps");
  }

  public String fullPaths() {
    return named("full-paths");
  }

  public String mapStatus() {
    return named("map-status");
  }

  public String deadLetters() {
    return named("dead-letters");
  }

  /** Any name with the prefix before it. */
  public String named(String name) {
    return prefix + name;
  }
}
