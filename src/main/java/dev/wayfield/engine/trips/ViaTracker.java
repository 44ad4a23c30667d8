package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.path.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which of a trip's stops its agent has made. A stop that is made stays made. */
final class ViaTracker {
  /** Passing a stop between two positions may take at most this many times the direct way. */
  private static final double MAX_DETOUR = 2 * (1 + Layout.TIE);

  private final ValidatedRequest validated;
  private final LiveMap map;
  private final PlaceMatcher places;
  private final Layout layout;
  private final Router router;
  private final @Nullable Route route;

  ViaTracker(
      ValidatedRequest validated,
      LiveMap map,
      PlaceMatcher places,
      Router router,
      @Nullable Route route) {
    this.validated = validated;
    this.map = map;
    this.places = places;
    this.layout = places.network().layout();
    this.router = router;
    this.route = route;
  }

  /**
   * Counts on from the stops that were made, over those that a position comes near, or the straight
   * line to it from the one before.
   *
   * @param maySearch whether to search where only that can tell if the agent could go that way
   */
  int countMade(int made, @Nullable Place previous, Place now, boolean maySearch) {
    List<Place> vias = validated.request().getVia();
    if (made == vias.size() || !validated.request().getFollow()) {
      return made;
    }
    Way way =
        previous == null || isOffMap(previous) || isOffMap(now) ? null : new Way(previous, now);
    int count = made;
    while (count < vias.size() && isMade(count, now, way, maySearch)) {
      count++;
    }
    return count;
  }

  /** Whether an agent that is next seen at a later position of its route has followed it there. */
  boolean allowsJump(Route along, Route.Position last, Route.Position later) {
    Snap from = along.pointAt(last);
    Snap to = along.pointAt(later);
    double length = along.length(last) - along.length(later);
    return isDirect(
            length,
            leastLength(layout.planeAround(from.x(), from.y()), layout.planeAround(to.x(), to.y())))
        || isDirect(
            length, router.length(validated, map, layout.place(from), List.of(), layout.place(to)));
  }

  /**
   * Whether an agent that has made a stop early must be taken to be still on its way there, at a
   * point that its path passes both before and after the stop. It has not come the way of the later
   * visit, so the turn that follows may cost it more, or be forbidden.
   */
  boolean prefersEarlierVisit(Route along, Route.Position last, int made) {
    return made > along.viaPassedAt(last) && places.countsTurns();
  }

  /** No way between the origins of two planes is shorter. A link can beat the straight line. */
  double leastLength(LocalPlane from, LocalPlane to) {
    return Math.min(from.distance(to.originX(), to.originY()), leastLengthOverLinks(from, to));
  }

  private double leastLengthOverLinks(LocalPlane from, LocalPlane to) {
    return map.links()
        .leastOver(end -> from.distance(end.x(), end.y()), end -> to.distance(end.x(), end.y()));
  }

  static boolean isDirect(double length, double directLength) {
    return length <= MAX_DETOUR * directLength;
  }

  private boolean isOffMap(Place place) {
    return places.movesFreely() && places.match(place).isEmpty();
  }

  private boolean isMade(int index, Place now, @Nullable Way way, boolean maySearch) {
    PlaceMatcher.Located via = places.via(validated.request().getVia().get(index));
    if (via.refusal() != null) {
      return false;
    }
    List<Snap> points = new ArrayList<>(via.waypoint().points());
    if (route != null && layout.isGeographic()) {
      // The route may pass elsewhere, if the nearest edge is on an island.
      points.add(route.legs().get(route.legAfter(index)).last());
    }
    if (layout instanceof GridLayout grid) {
      // With no frame, a position counts as its cell, so a stop must too.
      points.replaceAll(
          point -> grid.floorAt(point.node()).frame() == null ? grid.centre(point.node()) : point);
    }
    double radius = (validated.nearEnough(layout) - via.gap()) * (1 + Layout.TIE);
    LocalPlane here = layout.locations().planeAround(now);
    for (Snap point : points) {
      if ((radius > 0 && here.distance(point.x(), point.y()) <= radius && places.sees(now, point))
          || (way != null && way.passes(point, radius, maySearch))) {
        return true;
      }
    }
    return false;
  }

  /** The straight line between two successive positions. */
  private final class Way {
    private final Place from;
    private final Place to;

    /** How far along it the last stop was made. Stops must be made in order. */
    private double used;

    Way(Place from, Place to) {
      this.from = from;
      this.to = to;
    }

    boolean passes(Snap stop, double radius, boolean maySearch) {
      LocalPlane start = layout.locations().planeAround(from);
      LocalPlane end = layout.locations().planeAround(to);
      LocalPlane.Projection foot =
          layout
              .planeAround(stop.x(), stop.y())
              .project(start.originX(), start.originY(), end.originX(), end.originY());
      boolean passes =
          isOnFloorOf(from, stop)
              && isOnFloorOf(to, stop)
              && foot.distance() <= radius + Layout.TIE * foot.segmentLength()
              && foot.fraction() > used
              && foot.fraction() < 1
              && ((isInSight(stop) && leastLengthOverLinks(start, end) >= foot.segmentLength())
                  || (maySearch && isSmallDetour(stop)));
      used = passes ? foot.fraction() : used;
      return passes;
    }

    private boolean isOnFloorOf(Place place, Snap stop) {
      return places.movesFreely()
          ? Objects.equals(place.getFloor(), layout.place(stop).getFloor())
          : places.sees(place, stop);
    }

    private boolean isInSight(Snap stop) {
      return places.movesFreely() && places.sees(from, stop) && places.sees(to, stop);
    }

    /** If the map has no way at all, no link explains the jump, so the straight line counts. */
    private boolean isSmallDetour(Snap stop) {
      double direct = router.length(validated, map, from, List.of(), to);
      return Double.isFinite(direct)
          ? isDirect(router.length(validated, map, from, List.of(layout.place(stop)), to), direct)
          : isInSight(stop);
    }
  }
}
