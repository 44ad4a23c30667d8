package dev.wayfield.planner.trips;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.StoredRoute;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.Courses;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.routing.Wish;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A request that is not done: a standing trip, or a one-off request that has to wait. */
final class Trip {
  static final Comparator<Trip> BY_TICKET = Comparator.comparingLong(trip -> trip.ticket);

  private static final AvroCodec<StoredRoute> ROUTES = new AvroCodec<>(new StoredRoute());

  final long ticket;
  final Wish wish;
  final StoredProgress progress;

  /** The deadline under which it is queued, which may lag behind the real one. */
  long queuedDeadline;

  /** The path last sent, as it is stored: a few bytes for each turn. */
  private byte @Nullable [] route;

  private @Nullable TableKey tableKey;

  Trip(long ticket, Wish wish, StoredProgress progress) {
    this.ticket = ticket;
    this.wish = wish;
    this.progress = progress;
  }

  /** The progress of a request that has not been looked at. */
  static StoredProgress unanswered(RouteRequest request, long deadline) {
    return new StoredProgress(
        deadline,
        request.getFrom(),
        false,
        null,
        0L,
        Status.OTHER,
        Double.POSITIVE_INFINITY,
        Source.NONE,
        false,
        false,
        0,
        0.0,
        0,
        Watch.NOTHING,
        Cause.OTHER,
        null);
  }

  RouteRequest request() {
    return wish.request();
  }

  boolean follows() {
    return request().getFollow();
  }

  boolean isChase() {
    return request().getChase() != null;
  }

  /** False while it waits for its map version. */
  boolean isUnderWay() {
    return progress.getStatus() != Status.OTHER;
  }

  boolean isOwed() {
    return progress.getOwed() != Cause.OTHER;
  }

  void moveTo(AgentPosition position) {
    progress.setAt(position.getAt());
    progress.setElsewhere(!wish.map().equals(position.getMap()));
    progress.setPositionTime(position.getTime());
  }

  Route.Position position() {
    return new Route.Position(progress.getLeg(), progress.getMark());
  }

  void setPosition(Route.Position position) {
    progress.setLeg(position.leg());
    progress.setMark(position.mark());
  }

  /** The table that could serve its route. */
  @Nullable TableKey tableKey() {
    return tableKey;
  }

  byte @Nullable [] storedRoute() {
    return route;
  }

  @Nullable Route route(Layout layout) {
    if (route == null) {
      return null;
    }
    StoredRoute stored = ROUTES.decode(route);
    return new Route(
        stored.getLegs().stream().map(leg -> Courses.restore(leg, layout)).toList(),
        stored.getEscapes(),
        stored.getViaPassed());
  }

  void setRoute(@Nullable Route fresh, @Nullable TableKey key) {
    tableKey = fresh == null ? null : key;
    route =
        fresh == null
            ? null
            : ROUTES.encode(
                new StoredRoute(
                    fresh.legs().stream().map(Courses::store).toList(),
                    fresh.escapes(),
                    fresh.viaPassed(),
                    key == null ? null : key.goal(),
                    key == null ? 0 : key.profile()));
  }

  void restoreRoute(byte[] bytes) {
    StoredRoute stored = ROUTES.decode(bytes);
    route = bytes;
    String goal = stored.getGoal();
    tableKey = goal == null ? null : new TableKey(wish.map(), goal, stored.getProfile());
  }
}
