package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a next step and a full path both claim.
 *
 * @param way the places that it names, from the start on
 * @param whole whether the way must reach the end of the route
 */
record ClaimedRoute(
    long mapVersion,
    Status status,
    Place from,
    Place to,
    Double cost,
    boolean exact,
    List<Place> way,
    boolean whole) {

  static ClaimedRoute of(NextStep step) {
    return new ClaimedRoute(
        step.getMapVersion(),
        step.getStatus(),
        step.getFrom(),
        step.getTo(),
        step.getCost(),
        step.getExact(),
        step.getStatus() == Status.OK
            ? Stream.of(step.getFrom(), step.getNext()).toList()
            : List.of(),
        false);
  }

  static ClaimedRoute of(FullPath path) {
    return new ClaimedRoute(
        path.getMapVersion(),
        path.getStatus(),
        path.getFrom(),
        path.getTo(),
        path.getCost(),
        path.getExact(),
        path.getPath(),
        true);
  }

  /** Checks it against plain Dijkstra on the floor of its version. */
  void assertRight(RoomsMap floor, Cell goal) {
    double[] costs = floor.costsTo(goal);
    double best = costs[Cell.of(from).index()];
    if (Double.isInfinite(best)) {
      assertThat(status).isEqualTo(Status.UNREACHABLE);
      assertThat(cost).as("cost").isNull();
      return;
    }
    assertThat(status).isEqualTo(best == 0 ? Status.ARRIVED : Status.OK);
    assertThat(Cell.of(to)).as("to").isEqualTo(goal);
    double tolerance = 1e-6 * best;
    if (exact) {
      assertThat(cost).as("exact cost").isCloseTo(best, within(tolerance));
    }
    if (status == Status.OK) {
      assertThat(way.get(0)).as("the start of the way").isEqualTo(from);
      Cell end = Cell.of(way.get(way.size() - 1));
      double least = walked(floor) + costs[end.index()];
      assertThat(least).as("the least cost by this way").isLessThanOrEqualTo(cost + tolerance);
      if (whole) {
        assertThat(end).as("the end of the path").isEqualTo(goal);
        assertThat(least).as("the cost of the path").isCloseTo(cost, within(tolerance));
      }
    }
  }

  private double walked(RoomsMap floor) {
    double sum = 0;
    for (int i = 1; i < way.size(); i++) {
      sum += floor.step(Cell.of(way.get(i - 1)), Cell.of(way.get(i)));
    }
    return sum;
  }
}
