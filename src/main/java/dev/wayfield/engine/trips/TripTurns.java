package dev.wayfield.engine.trips;

import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.path.LegEnd;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.Waypoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The turns of a trip that has a whole route, as of its last evaluation. */
record TripTurns(
    RouteTurns turns, Route route, Route.Position position, Approach approach, double endHeading) {
  /** Null if all its turns are free. */
  static @Nullable TripTurns of(TrackedTrip trip, Route route, LiveMap map) {
    RouteTurns turns = trip.validated().turns(map);
    if (turns == null) {
      return null;
    }
    Approach approach =
        turns.approachAt(route, trip.approach(), trip.position()).facing(trip.heading());
    return new TripTurns(
        turns, route, trip.position(), approach, turns.costs().heading(trip.request().getTo()));
  }

  long weightAhead() {
    return turns.weight(route, position, approach, endHeading);
  }

  /** Whether a link now leads to its end in a way that its tables cannot price. */
  boolean needsSearch(Network network) {
    Waypoint end = Waypoint.at(network.layout(), List.of(route.last()));
    return !LegEnd.linksInto(end, endHeading, network).isEmpty();
  }

  /** The cheapest route that its goal's tables have from where it is. */
  Optional<GoalTables.Entrance> cheapest(
      GoalTables tables, Snap start, Waypoint goal, Network network) {
    TurnNetwork states = turns.costs().on(network);
    List<LegEnd> ends = LegEnd.at(goal, endHeading, network);
    return tables.cheapest(states.leaving(start, approach), table -> ends.get(table).rest(states));
  }
}
