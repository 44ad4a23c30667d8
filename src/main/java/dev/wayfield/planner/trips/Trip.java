package dev.wayfield.planner.trips;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.PackedRoute;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.store.Unpacker;
import java.util.Comparator;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A request that is not done: a standing trip, or a one-off request that has to wait. */
final class Trip {
  static final Comparator<Trip> BY_TICKET = Comparator.comparingLong(trip -> trip.ticket);

  private static final long NO_TIME = Long.MIN_VALUE;
  private static final byte[] NOT_KEPT = {};
  private static final int FIXED_BYTES = 400;

  /** A request's objects take about this many times as much memory as its Avro does. */
  private static final int DECODED_SIZE_FACTOR = 8;

  final long ticket;
  final StoredProgress progress;

  /** Once the trip is kept, this is shared with others, and names no agent and no start. */
  Wish wish;

  /** The deadline under which it is queued, which may lag behind the real one. */
  long queuedDeadline;

  /** Its share of {@link Trips#bytes}. */
  int countedBytes;

  /** Its route's entry in the {@link RegionIndex}. */
  RegionIndex.@Nullable Entry regionEntry;

  /** Its label, its request and the path last sent; empty until it is kept. */
  private byte[] stored = NOT_KEPT;

  private int routeOffset;
  private @Nullable TableKey tableKey;

  /** A request that has not been looked at. */
  Trip(long ticket, Wish wish, long deadline) {
    this(ticket, wish, unanswered(deadline));
    setPlace(wish.request().getFrom());
  }

  private Trip(long ticket, Wish wish, StoredProgress progress) {
    this.ticket = ticket;
    this.wish = wish;
    this.progress = progress;
  }

  static Trip restore(long ticket, byte[] stored, StoredProgress progress) {
    var trip = new Trip(ticket, Wish.of(StoredTrip.request(stored)), progress);
    trip.setStored(stored, StoredTrip.tableKey(stored, trip.wish.map()));
    return trip;
  }

  private static StoredProgress unanswered(long deadline) {
    return new StoredProgress(
        deadline,
        Double.NaN,
        Double.NaN,
        null,
        false,
        NO_TIME,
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
        null,
        0L);
  }

  Label label() {
    return stored.length == 0 ? Label.of(request()) : StoredTrip.label(stored);
  }

  RouteRequest request() {
    return wish.request();
  }

  /** As if it were asked now: from where the agent is, with the vias that it has left. */
  Asked askedAnew(@Nullable AgentPosition target) {
    RouteRequest request = label().on(request());
    request.setVia(request.getVia().subList(progress.getViaPassed(), request.getVia().size()));
    if (positionTime() == null) {
      request.setFrom(place());
      return new Asked(ticket, request, null, target);
    }
    String map = progress.getElsewhere() ? null : wish.map();
    var position = new AgentPosition(request.getAgent(), map, place(), positionTime(), false);
    return new Asked(ticket, request, position, target);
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
    setPlace(position.getAt());
    progress.setElsewhere(!wish.map().equals(position.getMap()));
    progress.setPositionTime(Objects.requireNonNullElse(position.getTime(), NO_TIME));
  }

  /** Where the agent is; null until that is known. */
  @Nullable Place place() {
    return Double.isNaN(progress.getX())
        ? progress.getAt()
        : new Place(progress.getX(), progress.getY(), null, null);
  }

  private void setPlace(@Nullable Place place) {
    progress.setX(Double.NaN);
    progress.setY(Double.NaN);
    progress.setAt(place);
    if (place != null && place.getZ() == null && place.getNode() == null) {
      Double x = place.getX();
      Double y = place.getY();
      if (x != null && y != null && !x.isNaN()) {
        progress.setX(x);
        progress.setY(y);
        progress.setAt(null);
      }
    }
  }

  /** The time of the agent's last position; null if it has sent none. */
  @Nullable Long positionTime() {
    return progress.getPositionTime() == NO_TIME ? null : progress.getPositionTime();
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

  /** Holds the equal key of another trip in place of its own. */
  void shareTableKey(Trip fellow) {
    tableKey = fellow.tableKey;
  }

  boolean hasRoute() {
    return routeOffset < stored.length;
  }

  @Nullable Route route(Layout layout) {
    return hasRoute() ? PackedRoute.unpack(new Unpacker(stored, routeOffset), layout) : null;
  }

  /** False only if its route passes none of these sorted nodes. */
  boolean mayPass(int[] nodes, Layout layout) {
    return hasRoute() && PackedRoute.mayPass(new Unpacker(stored, routeOffset), layout, nodes);
  }

  /** The memory that it takes, from logical state alone, so that a replay decides alike. */
  int estimateBytes() {
    Place at = progress.getAt();
    int decoded = routeOffset + (at == null ? 0 : StringUtils.length(at.getNode()));
    return FIXED_BYTES + DECODED_SIZE_FACTOR * decoded + stored.length - routeOffset;
  }

  /** As {@link StoredTrip} has it. */
  byte[] stored() {
    return stored;
  }

  void setStored(byte[] fresh, @Nullable TableKey key) {
    stored = fresh;
    routeOffset = StoredTrip.routeOffset(fresh);
    tableKey = key;
  }
}
