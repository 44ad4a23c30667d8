package dev.wayfield.simulation;

import java.util.Set;
import java.util.stream.Collectors;

/**
 * A start, a stop or a goal: any one of some places.
 *
 * @param heading the direction in which a point on an edge must be passed, or NaN
 * @param facing the way that an agent must turn at a goal, or NaN
 * @param gap how far short of the place that was asked for a large agent stops
 */
record ReferenceWaypoint(Set<Integer> places, double heading, double facing, double gap) {
  ReferenceWaypoint(Set<Integer> places, double heading) {
    this(places, heading, heading, 0);
  }

  boolean isOffMap() {
    return places.contains(ReferenceLayout.NOWHERE);
  }

  boolean contains(int place) {
    return places.contains(place);
  }

  boolean isOpenIn(ReferenceNetwork network) {
    return !openIn(network).places.isEmpty();
  }

  ReferenceWaypoint openIn(ReferenceNetwork network) {
    return new ReferenceWaypoint(
        places.stream().filter(place -> network.isOpen(place, heading)).collect(Collectors.toSet()),
        heading,
        facing,
        gap);
  }
}
