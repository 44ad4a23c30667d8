package dev.wayfield.tools.compare;

/**
 * The results of one algorithm. Means are over the queries that have a route.
 *
 * @param exact whether its routes are sure to be the cheapest on this map
 * @param optimal how many of its routes were
 * @param meanRatio of its cost to the cheapest
 * @param setUpMillis once for the map; for {@code table}, once for each goal
 * @param memoryBytes what it keeps between queries; for {@code table}, for each goal
 */
public record Score(
    Candidate candidate,
    boolean exact,
    int queries,
    int solved,
    int optimal,
    double meanRatio,
    double worstRatio,
    double meanExpanded,
    double meanMicros,
    double longestTenthExpanded,
    double longestTenthMicros,
    double setUpMillis,
    long memoryBytes) {}
