package dev.wayfield.compare;

/**
 * The figures of an {@link Attempt}, without its route.
 *
 * @param cost infinite if there was no route
 */
record Reading(Trial query, double cost, long expanded, long nanos, long tableNanos) {
  /** Keeps the shorter times of two runs, because a pause can only add time. */
  Reading withBestTimes(Attempt again) {
    return new Reading(
        query,
        cost,
        expanded,
        Math.min(nanos, again.nanos()),
        Math.min(tableNanos, again.tableNanos()));
  }
}
