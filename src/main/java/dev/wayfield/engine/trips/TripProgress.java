package dev.wayfield.engine.trips;

import dev.wayfield.events.Place;
import dev.wayfield.map.turn.Approach;
import org.jspecify.annotations.Nullable;

/**
 * How far a trip's agent has come, whether or not it has a route now.
 *
 * @param viaPassed how many stops it has made. Its route may still lead past the last of them.
 * @param matched the point of its path that stands for its position from now on, if there is one
 * @param lag see {@link RouteMatch#lag}
 * @param isSetBack whether noise has put it behind its furthest point on a graph. It keeps its
 *     route with no search, which is known to be the best only from that point on.
 * @param approach how it came to where it is
 */
record TripProgress(
    int viaPassed, @Nullable Place matched, double lag, boolean isSetBack, Approach approach) {
  static TripProgress of(int viaPassed, Approach approach) {
    return new TripProgress(viaPassed, null, 0, false, approach);
  }

  /** A new route starts where the agent is, so nothing of it lies behind. */
  TripProgress onNewRoute() {
    return new TripProgress(viaPassed, matched, 0, false, approach);
  }
}
