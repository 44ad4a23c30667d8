package dev.wayfield.simulation;

import dev.wayfield.simulation.RouteConstraints.Escape;
import dev.wayfield.simulation.StateSpace.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the best route from a start, out of any closure and past each stop that is added. */
final class ReferenceRouter {
  /**
   * One way to set out.
   *
   * @param origins the states in which the agent may start
   * @param sources where the route proper begins: the origins, or some exits that cost the same
   * @param escape null if the agent is in no closure
   */
  private record Outset(Set<State> origins, Map<State, Way> sources, Escape escape) {}

  private final StateSpace space;
  private final ReferenceWaypoint start;
  private final List<ReferenceWaypoint> stops = new ArrayList<>();

  /** In order of preference: with no closure in the way, and then by the cheapest exits. */
  private final List<Outset> outsets = new ArrayList<>();

  ReferenceRouter(StateSpace space, ReferenceWaypoint start, Bearing came) {
    this.space = space;
    this.start = start;
    Map<Boolean, Set<State>> byOpen =
        space.starts(start, came).stream()
            .collect(Collectors.partitioningBy(space::isOpen, Collectors.toSet()));
    outsets.add(new Outset(byOpen.get(true), StateSpace.at(byOpen.get(true)), null));
    Map<State, Way> exits = space.exits(byOpen.get(false));
    while (!exits.isEmpty()) {
      double least = exits.values().stream().mapToDouble(Way::cost).min().orElseThrow();
      Map<State, Way> cheapest = new HashMap<>(exits);
      cheapest.values().removeIf(way -> !Costs.same(way.cost(), least));
      exits.keySet().removeAll(cheapest.keySet());
      outsets.add(new Outset(byOpen.get(false), cheapest, new Escape(least)));
    }
  }

  void pass(ReferenceWaypoint stop) {
    stops.add(stop);
  }

  /** Where the last leg may begin, by any outset. */
  private Map<State, Way> lastLegStarts() {
    Map<State, Way> sources = new HashMap<>();
    outsets.forEach(outset -> sources.putAll(outset.sources()));
    return space.past(sources, stops);
  }

  /** The cells and nodes that the last leg can reach, and those of some points on edges. */
  Set<Integer> reachable(Set<Integer> points) {
    return space.spread(lastLegStarts(), points).keySet().stream()
        .map(State::place)
        .filter(place -> !space.network.layout.isOnEdge(place) || points.contains(place))
        .collect(Collectors.toSet());
  }

  Optional<RouteConstraints> routeTo(ReferenceWaypoint end) {
    if (outsets.size() > 2 && space.best(lastLegStarts(), List.of(), end).isEmpty()) {
      return Optional.empty();
    }
    return outsets.stream()
        .flatMap(
            outset ->
                space
                    .best(outset.sources(), stops, end)
                    .map(
                        best ->
                            new RouteConstraints(
                                space, start, outset.origins(), stops, end, best, outset.escape()))
                    .stream())
        .findFirst();
  }
}
