package dev.wayfield.planner.routing;

import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first legs of a route, while the router tries ways to go on. */
record Draft(
    Spot start,
    Spot end,
    List<Course> legs,
    boolean escapes,
    double cost,
    boolean exact,
    boolean fromTables) {

  static Draft at(Spot start) {
    return new Draft(start, start, List.of(), false, 0, true, true);
  }

  static Draft escape(Spot start, Spot exit, Course wayOut, double cost) {
    return new Draft(start, exit, List.of(wayOut), true, cost, false, true);
  }

  Draft then(LegFinder.Leg leg) {
    List<Course> longer = new ArrayList<>(legs);
    longer.add(leg.course());
    return new Draft(
        start,
        leg.course().last(),
        longer,
        escapes,
        cost + leg.cost(),
        exact && leg.exact(),
        fromTables && leg.fromTable());
  }

  /** Of equals, the first. */
  static @Nullable Draft cheaper(@Nullable Draft one, @Nullable Draft other) {
    return one == null || (other != null && other.cost < one.cost) ? other : one;
  }
}
