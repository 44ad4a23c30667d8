package dev.wayfield.engine.router;

import dev.wayfield.events.Source;
import dev.wayfield.map.Snap;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first legs of a route, while the router tries ways to go on. */
record PartialRoute(
    Snap start,
    Snap end,
    List<Leg> legs,
    boolean hasExitLeg,
    double cost,
    boolean exact,
    boolean fromTables) {
  static PartialRoute at(Snap start) {
    return new PartialRoute(start, start, List.of(), false, 0, true, true);
  }

  static PartialRoute ofExitLeg(Snap start, Leg exitLeg, double cost) {
    return new PartialRoute(start, exitLeg.last(), List.of(exitLeg), true, cost, false, true);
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
        fromTables && next.fromTable());
  }

  /** It goes on from this point, which is where it ends but may allow other directions. */
  PartialRoute stoppingAt(Snap point) {
    return point.edge() == null
        ? this
        : new PartialRoute(start, point, legs, hasExitLeg, cost, exact, fromTables);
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
