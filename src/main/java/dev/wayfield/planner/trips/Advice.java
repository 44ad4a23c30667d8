package dev.wayfield.planner.trips;

import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import org.jspecify.annotations.Nullable;

/**
 * How a request stands now, whether or not that is news to its agent.
 *
 * @param way null if there is no route
 */
record Advice(
    Status status,
    @Nullable String message,
    @Nullable Place from,
    int viaPassed,
    Watch watch,
    @Nullable Way way) {

  /** How a way relates to the path that was last sent. */
  enum Novelty {
    /** It is the rest of that path. */
    KEPT,
    /** That path is closed, was left, or is no longer good. */
    NEW,
    /** That path is as it was, but leads to where a chase's target is no more. */
    RETARGETED
  }

  /**
   * @param best whether the request's algorithm is known to find nothing cheaper
   */
  record Way(
      Route route,
      Route.Position position,
      Place to,
      double cost,
      boolean exact,
      boolean best,
      Source source,
      @Nullable TableKey tableKey,
      Novelty novelty) {

    /** This way without the part that lies behind the agent. */
    Way fromHere() {
      Route rest = route.from(position);
      return new Way(rest, rest.start(), to, cost, exact, best, source, tableKey, Novelty.NEW);
    }
  }

  /** Once the rest of a path is sent again, an agent that steps back is on it no more. */
  Advice resent() {
    return way == null || way.novelty != Novelty.KEPT
        ? this
        : new Advice(status, message, from, viaPassed, watch, way.fromHere());
  }

  static Advice without(Status status, String message, @Nullable Place from) {
    return new Advice(status, message, from, 0, Watch.NOTHING, null);
  }
}
