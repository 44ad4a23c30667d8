package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.simulation.StateSpace.Move;
import dev.wayfield.simulation.StateSpace.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Follows a path move by move, and adds up what it costs. Its places do not say which of two
 * parallel edges it takes, or on which visit it makes a stop, so every reading is followed.
 */
final class PathWalker {
  private record Reading(State state, int stopsPassed) {}

  private final RouteConstraints spec;
  private final StateSpace space;
  private Map<Reading, Walk> readings = new HashMap<>();
  private String fault = "it does not begin at the start";

  PathWalker(RouteConstraints spec, NumberedPath path) {
    this.spec = spec;
    space = spec.space();
    List<Integer> places = path.places();
    spec.origins().stream()
        .filter(state -> state.place() == places.get(0))
        .forEach(state -> reach(new Reading(state, 0), Walk.NONE));
    for (int i = 1; i < places.size() && !readings.isEmpty(); i++) {
      Map<Reading, Walk> before = readings;
      readings = new HashMap<>();
      fault = "there is no way to its place number " + i;
      for (Reading reading : places.get(i) == NOWHERE ? Set.<Reading>of() : before.keySet()) {
        goOn(reading, before.get(reading), path, i);
      }
    }
  }

  /** The cheapest reading, wherever it ends. */
  Walk soFar() {
    return readings.values().stream().reduce(Walk::cheaper).orElse(Walk.failed(fault));
  }

  /** The cheapest reading that has made every stop, and ends at the goal. */
  Walk toTheEnd() {
    return readings.keySet().stream()
        .filter(
            reading ->
                reading.stopsPassed() == spec.stops().size()
                    && space.isAt(reading.state(), spec.end()))
        .map(
            reading ->
                readings
                    .get(reading)
                    .then(Walk.along(space.turn(reading.state(), spec.end().facing()), false)))
        .reduce(Walk::cheaper)
        .orElse(
            Walk.failed(
                readings.isEmpty() ? fault : "it misses a stop, or does not end at the goal"));
  }

  /** The cheapest route that begins with the path, and makes the stops that are left. */
  Optional<Way> bestOnTo(ReferenceWaypoint end) {
    return readings.entrySet().stream()
        .flatMap(
            each ->
                space
                    .best(
                        Map.of(each.getKey().state(), each.getValue().least()),
                        spec.stops().subList(each.getKey().stopsPassed(), spec.stops().size()),
                        end)
                    .stream())
        .reduce(Way::better);
  }

  private void goOn(Reading from, Walk walk, NumberedPath path, int index) {
    int to = path.places().get(index);
    String link = path.links().get(index - 1);
    boolean midLine = index == 1 && path.cornerBehind() != NOWHERE;
    List<Move> moves =
        space.moves(from.state(), Set.of(to)).stream()
            .filter(
                move -> !midLine && move.to().place() == to && Objects.equals(move.link(), link))
            .toList();
    for (Move move : moves) {
      reach(
          new Reading(move.to(), from.stopsPassed()),
          walk.then(Walk.along(move.way(), !space.isOpen(from.state()))));
    }
    if (moves.isEmpty() && path.smooth() && link == null) {
      followLine(
          from,
          walk,
          midLine ? path.cornerBehind() : from.state().place(),
          to,
          midLine ? path.shareBehind() : 0);
    }
  }

  private void followLine(Reading from, Walk walk, int corner, int to, double shareBehind) {
    State state = from.state();
    if (state.place() == to || !space.network.layout.gridOf(to).has(state.place())) {
      return;
    }
    ReferenceNetwork network = space.isOpen(state) ? space.network : space.network.withoutClosures;
    StraightLine line = new StraightLine(network, corner, to).beyond(shareBehind, state.place());
    if (line.isFree()) {
      double[] factors = line.factors();
      double length = line.length();
      // Only an agent between two cells of a run can be charged for another length.
      double paid = line.paidLength();
      Way turn = space.turn(state, line.heading);
      var along =
          new Walk(
              null,
              turn.then(network.atTopSpeed(Math.min(length, paid) * factors[0], length)),
              turn.then(
                  network.atTopSpeed(Math.max(length, paid) * factors[factors.length - 1], length)),
              0,
              line.grazes());
      reach(
          new Reading(
              new State(to, NOWHERE, network.turns.bearing(List.of(), line.heading)),
              from.stopsPassed()),
          walk.then(along));
    }
  }

  /** Adds a reading, and those in which it makes the next stops where it is. */
  private void reach(Reading reading, Walk walk) {
    readings.merge(reading, walk, Walk::cheaper);
    if (reading.stopsPassed() < spec.stops().size()) {
      space
          .leaving(reading.state(), spec.stops().get(reading.stopsPassed()))
          .forEach(onward -> reach(new Reading(onward, reading.stopsPassed() + 1), walk));
    }
  }
}
