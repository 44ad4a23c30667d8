package dev.wayfield.simulation;

import dev.wayfield.simulation.ReferenceNetwork.Way;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a route must do: leave one of the starts, pass one place of each stop, and reach an end.
 *
 * @param best the cheapest way to do so, and of those the shortest
 * @param escape how the agent leaves the closure that it is caught in, or null if it is in none
 */
record RouteConstraints(
    ReferenceNetwork network,
    Set<Integer> starts,
    List<Set<Integer>> stops,
    Set<Integer> ends,
    Way best,
    Escape escape) {

  /** The cheapest way out of a closure, under one reading of {@link ReferenceNetwork#stepsOut}. */
  record Escape(double cost, boolean closuresBarDiagonals) {}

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
    static Walk failed(String fault) {
      return new Walk(fault, Double.NaN, Double.NaN, Double.NaN, Double.NaN, false);
    }

    boolean isOpen() {
      return fault == null;
    }

    boolean canCost(double cost) {
      return !Costs.clearlyAbove(leastCost, cost) && !Costs.clearlyAbove(cost, mostCost);
    }
  }

  Walk walk(NumberedPath reported) {
    List<Integer> path = reported.places();
    if (path.contains(ReferenceLayout.NOWHERE) || !starts.contains(path.get(0))) {
      return Walk.failed("it leaves the map, or does not begin at the start");
    }
    if (!ends.contains(path.get(path.size() - 1)) || stopsPassed(path) < stops.size()) {
      return Walk.failed("it misses a stop, or does not end at the goal");
    }
    return walkSteps(reported);
  }

  /** Walks a path without asking where it begins and ends. */
  Walk walkSteps(NumberedPath reported) {
    List<Integer> path = reported.places();
    double leastCost = 0;
    double mostCost = 0;
    double length = 0;
    double costOut = 0;
    boolean grazes = false;
    for (int i = 1; i < path.size(); i++) {
      int from = path.get(i - 1);
      int to = path.get(i);
      boolean inside = !network.isOpen(from);
      boolean midLine = i == 1 && reported.cornerBehind() != ReferenceLayout.NOWHERE;
      Way step = midLine ? null : steps(from).get(to);
      if (step != null) {
        leastCost += step.cost();
        mostCost += step.cost();
        length += step.length();
        costOut += inside ? step.cost() : 0;
        continue;
      }
      StraightLine line =
          reported.smooth()
              ? new StraightLine(
                      inside ? network.withoutClosures : network,
                      midLine ? reported.cornerBehind() : from,
                      to)
                  .beyond(from)
              : null;
      if (line == null || from == to || !line.isFree()) {
        return Walk.failed(
            "there is no way from %s to %s"
                .formatted(network.layout.place(from), network.layout.place(to)));
      }
      double[] factors = line.factors();
      leastCost += line.length() * factors[0];
      mostCost += line.length() * factors[factors.length - 1];
      length += line.length();
      grazes |= line.grazes();
    }
    return new Walk(null, leastCost, mostCost, length, costOut, grazes);
  }

  Map<Integer, Way> steps(int from) {
    if (network.isOpen(from)) {
      return network.steps(from);
    }
    return escape == null ? Map.of() : network.stepsOut(from, escape.closuresBarDiagonals());
  }

  /** How many of the stops a path passes, in their order. */
  int stopsPassed(List<Integer> path) {
    int passed = 0;
    for (int place : path) {
      while (passed < stops.size() && stops.get(passed).contains(place)) {
        passed++;
      }
    }
    return passed;
  }

  /** Whether the agent stands at the end with nothing left to do. */
  boolean isDone() {
    return starts.stream()
        .anyMatch(start -> ends.contains(start) && stopsPassed(List.of(start)) == stops.size());
  }
}
