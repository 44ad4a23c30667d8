package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.FoundRoute;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteMeasure;
import org.jspecify.annotations.Nullable;

/** What evaluating a request found, whether or not that is news to its agent. */
sealed interface RouteDecision {
  /** A chase's target moved, and the chaser's next step is known to be as good as any. */
  record StepStillGood() implements RouteDecision {}

  /**
   * The request has no route now.
   *
   * @param from where the agent is, if that is known
   * @param watch which map changes could give it a route
   */
  record NoRoute(Refusal refusal, @Nullable Place from, TripProgress progress, Watch watch)
      implements RouteDecision {}

  /**
   * The request has a route, which may be partial.
   *
   * @param message why the route is partial, if it is
   * @param position where on the route the agent is
   * @param rest what remains of the route
   * @param tableKey the table that could serve the route
   * @param watch which map changes can matter to the route
   */
  record Routed(
      Status status,
      @Nullable String message,
      Place from,
      Place to,
      Route route,
      Route.Position position,
      RouteMeasure rest,
      Quality quality,
      Continuity continuity,
      @Nullable TableKey tableKey,
      Watch watch,
      TripProgress progress)
      implements RouteDecision {

    /** The decision to take a route that was just found. */
    static Routed adopt(
        Waypoints waypoints, TripProgress progress, FoundRoute found, Continuity continuity) {
      Route route = found.route().measuredOn(waypoints.network());
      var start = new RouteMatch(route, route.start(), found.start(), false, 0);
      var quality = new Quality(found.source(), !route.hasExitLeg(), found.exact());
      return of(
          waypoints,
          progress.onNewRoute(),
          start,
          found.cost(),
          quality,
          continuity,
          found.shortfall());
    }

    /** {@code shortfall} says why the route is partial, if it is. */
    static Routed of(
        Waypoints waypoints,
        TripProgress progress,
        RouteMatch match,
        double cost,
        Quality quality,
        Continuity continuity,
        @Nullable Refusal shortfall) {
      Layout layout = waypoints.network().layout();
      Status status;
      if (shortfall != null) {
        status = shortfall.status();
      } else {
        status = match.hasArrived(waypoints) ? Status.ARRIVED : Status.OK;
      }
      Watch watch;
      if (waypoints.startsInClosure() || waypoints.isAmbiguous()) {
        watch = Watch.EVERYTHING;
      } else if (shortfall != null) {
        watch = Watch.REACH;
      } else if (waypoints.validated().request().getSmooth() && match.isBesideRoute()) {
        watch = waypoints.mayMove() ? Watch.EVERYTHING : Watch.PLACES;
      } else {
        watch = waypoints.mayMove() ? Watch.SNAPS : Watch.ROUTE;
      }
      return new Routed(
          status,
          shortfall == null ? null : shortfall.message(),
          layout.place(match.point()),
          layout.place(match.route().last()),
          match.route(),
          match.position(),
          waypoints.measure(match.route(), match.position(), cost),
          quality,
          continuity,
          shortfall == null ? waypoints.tableKey() : null,
          watch,
          progress);
    }

    /** What the rest costs, as answers give it. */
    double cost() {
      return rest.cost();
    }

    /** A route that still leads past a stop that is made need not be the cheapest any more. */
    boolean isExact() {
      return quality.exact()
          && !progress.isSetBack()
          && progress.viaPassed() <= route.viaPassedAt(position);
    }

    /** The route as it was sent in full: without the part that lies behind the agent. */
    Routed asSentInFull() {
      if (continuity != Continuity.KEPT) {
        return this;
      }
      Route ahead = route.from(position);
      return new Routed(
          status,
          message,
          from,
          to,
          ahead,
          ahead.start(),
          rest,
          quality,
          Continuity.NEW,
          tableKey,
          watch,
          progress);
    }
  }

  /**
   * How a route was found, and how good it is known to be.
   *
   * @param best whether the request's algorithm would find nothing cheaper
   * @param exact whether nothing cheaper exists
   */
  record Quality(Source source, boolean best, boolean exact) {}

  /** How a route relates to the one that was last sent. */
  enum Continuity {
    /** It is the rest of that route. */
    KEPT,
    /** That route is closed, was left, or is no longer good. */
    NEW,
    /** That route is still open, but the target of the chase is no longer at its end. */
    RETARGETED
  }
}
