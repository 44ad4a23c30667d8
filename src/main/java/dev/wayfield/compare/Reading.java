package dev.wayfield.compare;

/**
 * The figures of an {@link Attempt}, with no route to keep.
 *
 * @param cost infinite if there was no route
 */
record Reading(Trial trial, double cost, long expanded, long nanos, long tableNanos) {
  /** A pause of the machine only ever adds time, so the quicker of two runs is the truer. */
  Reading orQuicker(Attempt again) {
    return new Reading(
        trial,
        cost,
        expanded,
        Math.min(nanos, again.nanos()),
        Math.min(tableNanos, again.tableNanos()));
  }
}
