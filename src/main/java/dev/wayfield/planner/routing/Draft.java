package dev.wayfield.planner.routing;

import dev.wayfield.events.Source;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first legs of a route, while the router tries ways to go on. */
record Draft(
    Spot start,
    Spot end,
    List<Course> legs,
    boolean hasExitLeg,
    double cost,
    boolean exact,
    boolean fromTables) {
  static Draft at(Spot start) {
    return new Draft(start, start, List.of(), false, 0, true, true);
  }

  static Draft ofExitLeg(Spot start, Course exitLeg, double cost) {
    return new Draft(start, exitLeg.last(), List.of(exitLeg), true, cost, false, true);
  }

  Draft then(LegResult.Found next) {
    List<Course> longer = new ArrayList<>(legs);
    longer.add(next.leg());
    return new Draft(
        start,
        next.leg().last(),
        longer,
        hasExitLeg,
        cost + next.cost(),
        exact && next.exact(),
        fromTables && next.fromTable());
  }

  Plan complete(int viaPassed, Stop waypoint, @Nullable Refusal shortfall) {
    var route = new Route(legs, hasExitLeg, viaPassed);
    Source source = fromTables ? Source.TABLE : Source.SEARCH;
    return new Plan(route, start, waypoint, cost, exact, source, shortfall);
  }

  /** The cheaper of this and the best so far. That one wins a tie. */
  Optional<Draft> orCheaper(Optional<Draft> best) {
    return best.isEmpty() || cost < best.get().cost ? Optional.of(this) : best;
  }
}
