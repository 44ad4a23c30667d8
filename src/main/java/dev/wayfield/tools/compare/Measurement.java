package dev.wayfield.tools.compare;

/**
 * The figures of a {@link QueryRun}, without its route.
 *
 * @param cost infinite if there was no route
 */
record Measurement(SampleQuery query, double cost, long expanded, long nanos, long tableNanos) {
  /** Keeps the shorter times of two runs, because a pause can only add time. */
  Measurement withBestTimes(QueryRun again) {
    return new Measurement(
        query,
        cost,
        expanded,
        Math.min(nanos, again.nanos()),
        Math.min(tableNanos, again.tableNanos()));
  }
}
