package dev.wayfield.simulation;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.simulation.ReferenceNetwork.Way;
import dev.wayfield.simulation.StateSpace.State;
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

  /**
   * A path as the reference walked it. Its cost is a range only where a smooth line crosses cells
   * of unequal factors.
   *
   * @param fault why the path does not meet the specification, or null if it does
   */
  record Walk(
      String fault,
      double leastCost,
      double mostCost,
      double length,
      double costOut,
      boolean grazes) {
    static final Walk NONE = new Walk(null, 0, 0, 0, 0, false);

    static Walk failed(String fault) {
      return new Walk(fault, Double.NaN, Double.NaN, Double.NaN, Double.NaN, false);
    }

    Walk then(Walk more) {
      return new Walk(
          null,
          leastCost + more.leastCost,
          mostCost + more.mostCost,
          length + more.length,
          costOut + more.costOut,
          grazes || more.grazes);
    }

    static Walk cheaper(Walk one, Walk other) {
      return new Way(other.leastCost, other.length).beats(new Way(one.leastCost, one.length))
          ? other
          : one;
    }

    boolean isOpen() {
      return fault == null;
    }

    boolean canCost(double cost) {
      return !Costs.clearlyAbove(leastCost, cost) && !Costs.clearlyAbove(cost, mostCost);
    }
  }

  Walk walk(NumberedPath reported) {
    return new PathWalker(this, reported).toTheEnd();
  }

  /** Walks a path from the agent's place, without asking where it ends. */
  Walk walkSteps(NumberedPath reported) {
    return new PathWalker(this, reported).soFar();
  }

  /** Whether the agent can go to a place in one move. */
  boolean allowsFirstMoveTo(int next) {
    return start.places().stream()
        .anyMatch(
            place ->
                walkSteps(new NumberedPath(List.of(place, next), false, ReferenceLayout.NOWHERE))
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
