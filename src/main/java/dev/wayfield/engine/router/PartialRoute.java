package dev.wayfield.engine.router;

import dev.wayfield.events.Source;
import dev.wayfield.map.Snap;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The first legs of a route, while the router tries ways to go on.
 *
 * @param approach how it comes to its end, if turns count
 */
record PartialRoute(
    Snap start,
    Snap end,
    List<Leg> legs,
    boolean hasExitLeg,
    double cost,
    boolean exact,
    boolean fromTables,
    Approach approach) {
  static PartialRoute at(Snap start, Approach approach) {
    return new PartialRoute(start, start, List.of(), false, 0, true, true, approach);
  }

  static PartialRoute ofExitLeg(Snap start, Leg exitLeg, double cost) {
    return new PartialRoute(
        start, exitLeg.last(), List.of(exitLeg), true, cost, false, true, Approach.UNKNOWN);
  }

  PartialRoute then(LegResult.Found next) {
    List<Leg> longer = new ArrayList<>(legs);
    longer.add(next.leg());
    return new PartialRoute(
        start,
        next.leg().last(),
        longer,
        hasExitLeg,
        cost + next.cost(),
        exact && next.exact(),
        fromTables && next.fromTable(),
        approach);
  }

  /** The same with the turns of its last leg. */
  PartialRoute turning(double turnCost, Approach arrival) {
    return new PartialRoute(
        start, end, legs, hasExitLeg, cost + turnCost, exact, fromTables, arrival);
  }

  /** The same once it is known to be as cheap as a route that a search or a table gave. */
  PartialRoute foundLike(PartialRoute rival) {
    return new PartialRoute(
        start, end, legs, hasExitLeg, cost, rival.exact, rival.fromTables, approach);
  }

  /** It goes on from this point, which is where it ends but may allow other directions. */
  PartialRoute stoppingAt(Snap point) {
    return point.edge() == null
        ? this
        : new PartialRoute(start, point, legs, hasExitLeg, cost, exact, fromTables, approach);
  }

  FoundRoute complete(int viaPassed, Waypoint waypoint, @Nullable Refusal shortfall) {
    var route = new Route(legs, hasExitLeg, viaPassed);
    Source source = fromTables ? Source.TABLE : Source.SEARCH;
    return new FoundRoute(route, start, waypoint, cost, exact, source, shortfall);
  }

  /** The cheaper of this and the best so far. That one wins a tie. */
  Optional<PartialRoute> orCheaper(Optional<PartialRoute> best) {
    return best.isEmpty() || cost < best.get().cost ? Optional.of(this) : best;
  }
}
