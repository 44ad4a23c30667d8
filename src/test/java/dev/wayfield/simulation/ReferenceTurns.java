package dev.wayfield.simulation;

import dev.wayfield.events.Turn;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What turns cost one agent: by their angle, and by a graph's sequences of nodes. */
final class ReferenceTurns {
  private final double turnCost;
  private final List<Turn> sequences;
  private final Map<String, List<Turn>> byLastNode;
  private final Set<List<String>> beginnings = new HashSet<>();

  ReferenceTurns(ReferenceLayout layout, ReferenceAgent agent) {
    turnCost = agent.turnCost();
    sequences =
        layout.turns().stream()
            .filter(turn -> agent.isAmong(turn.getOnly(), turn.getExcept()))
            .toList();
    byLastNode =
        sequences.stream()
            .collect(
                Collectors.groupingBy(turn -> turn.getNodes().get(turn.getNodes().size() - 1)));
    for (Turn turn : sequences) {
      IntStream.range(1, turn.getNodes().size())
          .forEach(size -> beginnings.add(turn.getNodes().subList(0, size)));
    }
  }

  boolean areFree() {
    return turnCost == 0 && sequences.isEmpty();
  }

  boolean priceAngles() {
    return turnCost > 0;
  }

  /** Whether a memory that serves these rules also serves some others. */
  boolean dependOnAllThat(ReferenceTurns other) {
    return (turnCost > 0 || other.turnCost == 0) && beginnings.containsAll(other.beginnings);
  }

  double ofAngle(double from, double to) {
    return turnCost * Points.angle(from, to) / 90;
  }

  /** What the sequences that end with a trail's last node cost. Infinite if one is forbidden. */
  double ofLastNode(List<String> trail) {
    return byLastNode
        .getOrDefault(trail.isEmpty() ? "" : trail.get(trail.size() - 1), List.of())
        .stream()
        .filter(turn -> Bearing.endsWith(trail, turn.getNodes()))
        .mapToDouble(turn -> turn.getCost() == null ? Double.POSITIVE_INFINITY : turn.getCost())
        .sum();
  }

  boolean hasSequences() {
    return !sequences.isEmpty();
  }

  /** Forgets what cannot matter any more, which keeps the states few. */
  Bearing bearing(List<String> trail, double heading) {
    int first = 0;
    while (first < trail.size() && !beginnings.contains(trail.subList(first, trail.size()))) {
      first++;
    }
    return new Bearing(trail.subList(first, trail.size()), turnCost == 0 ? Double.NaN : heading);
  }
}
