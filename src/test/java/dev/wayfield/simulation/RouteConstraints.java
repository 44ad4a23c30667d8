package dev.wayfield.simulation;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.simulation.StateSpace.State;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What a route must do: leave the start, pass each stop, and reach the end.
 *
 * @param origins the states in which it may start
 * @param best the cheapest way to do so, and of those the shortest
 * @param escape how the agent leaves the closure that it is caught in, or null if it is in none
 */
record RouteConstraints(
    StateSpace space,
    ReferenceWaypoint start,
    Set<State> origins,
    List<ReferenceWaypoint> stops,
    ReferenceWaypoint end,
    Way best,
    Escape escape) {
  /** The cheapest way out of a closure. */
  record Escape(double cost) {}

  Walk walk(NumberedPath reported) {
    return new PathWalker(this, reported).toTheEnd();
  }

  /** Walks a path from the agent's place, without asking where it ends. */
  Walk walkSteps(NumberedPath reported) {
    return new PathWalker(this, reported).soFar();
  }

  /** Whether the agent can go to a place in one move. */
  boolean allowsFirstMoveTo(int next, String link) {
    return start.places().stream()
        .anyMatch(
            place ->
                walkSteps(
                        new NumberedPath(
                            List.of(place, next), Collections.singletonList(link), false))
                    .isOpen());
  }

  /** Whether the agent stands at the end with nothing left to do. */
  boolean isDone() {
    return start.places().stream().anyMatch(place -> walk(NumberedPath.of(place)).isOpen());
  }

  /** How much of the route may be left when the agent has arrived. */
  double arrivalLength(RouteRequest request) {
    return Math.max(0, request.getArriveWithin() - end.gap());
  }
}
