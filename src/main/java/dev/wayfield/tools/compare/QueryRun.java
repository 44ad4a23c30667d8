package dev.wayfield.tools.compare;

import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import org.jspecify.annotations.Nullable;

/**
 * The result of one algorithm on one query.
 *
 * @param leg null if it found no route
 * @param nanos the time to the finished route
 * @param tableNanos the time before that, to build the goal's table
 */
record QueryRun(@Nullable Leg leg, long expanded, long nanos, long tableNanos) {
  /** Infinite if there is no route. */
  double cost(Network network) {
    return leg == null ? Double.POSITIVE_INFINITY : leg.cost(network, 0);
  }
}
