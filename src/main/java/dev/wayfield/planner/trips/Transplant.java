package dev.wayfield.planner.trips;

import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.Courses;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.search.Course;
import dev.wayfield.search.mesh.MeshCourse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trip's route carried over to the map that replaces its own, so that it need not be resent. */
record Transplant(Route route, Route.Position position) {
  /** Null if some place of the rest is not on the new map. */
  static @Nullable Transplant of(Trip trip, Layout old, Layout fresh) {
    Route route = trip.route(old);
    Route.Position at = trip.position();
    if (route == null || old.equals(fresh)) {
      return route == null ? null : new Transplant(route, at);
    }
    List<Course> legs = new ArrayList<>();
    double mark = at.mark();
    for (Course leg : route.legs().subList(at.leg(), route.legs().size())) {
      Course moved = Courses.transplant(leg, 0, old, fresh);
      if (moved == null && legs.isEmpty()) {
        // What lies behind the agent may be gone.
        moved = Courses.transplant(leg, mark, old, fresh);
        mark = leg instanceof MeshCourse ? 0 : mark % 1;
      }
      if (moved == null) {
        return null;
      }
      legs.add(moved);
    }
    return new Transplant(
        new Route(legs, route.escapes() && at.leg() == 0, route.viaPassedAt(at)),
        new Route.Position(0, mark));
  }
}
