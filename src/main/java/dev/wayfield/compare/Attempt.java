package dev.wayfield.compare;

import dev.wayfield.map.Network;
import dev.wayfield.search.Course;
import org.jspecify.annotations.Nullable;

/**
 * The result of one algorithm on one query.
 *
 * @param course null if it found no route
 * @param nanos the time to the finished route
 * @param tableNanos the time before that, to build the goal's table
 */
record Attempt(@Nullable Course course, long expanded, long nanos, long tableNanos) {
  /** Infinite if there is no route. */
  double cost(Network network) {
    return course == null ? Double.POSITIVE_INFINITY : course.cost(network, 0);
  }
}
