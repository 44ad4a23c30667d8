package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.StoredApproach;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.Watch;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.path.PackedRoute;
import dev.wayfield.routing.path.Route;
import dev.wayfield.state.Unpacker;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An open request: a standing trip, or a one-off request that has to wait. The methods under
 * "Transitions" are the only way to change its logical state. The repository then stores the
 * change.
 */
final class TrackedTrip {
  static final Comparator<TrackedTrip> BY_TICKET = Comparator.comparingLong(trip -> trip.ticket);

  /** A reference to a trip, which is cleared when the trip leaves the route that it stands for. */
  static final class RegionEntry {
    @Nullable TrackedTrip trip;

    RegionEntry(TrackedTrip trip) {
      this.trip = trip;
    }
  }

  private static final byte[] NOT_STORED = {};
  private static final int FIXED_BYTES = 400;

  /** A request's objects take about this many times as much memory as its Avro does. */
  private static final int DECODED_SIZE_FACTOR = 8;

  final long ticket;

  /** Derived: the deadline under which the schedule has it, which may be out of date. */
  long queuedDeadline;

  /** Derived: what it counts toward the limit on open requests' bytes. */
  int countedBytes;

  /** Derived: the one entry that all regions of its route share. */
  @Nullable RegionEntry regionEntry;

  /** Once the trip is stored, this is shared with others, and has no label and no start. */
  private ValidatedRequest validated;

  private final LastPosition lastPosition;
  private TripState state = TripState.NEW;
  private long deadline;
  private long answersSent;
  private int viaPassed;
  private Watch watch = Watch.NOTHING;

  // The route as of the last evaluation. The cost is infinite if there was none.
  private double cost = Double.POSITIVE_INFINITY;
  private Source source = Source.NONE;
  private boolean best;
  private boolean exact;
  private int leg;
  private double offset;
  private float lag;

  /** How the agent came to the start of its route, or with no route to where it is. */
  private Approach approach = Approach.UNKNOWN;

  private double heading = Headings.ANY;

  /** Its label, its request and the route last sent, as a {@link StoredTrip}. */
  private byte[] stored = NOT_STORED;

  private int routeStart;
  private @Nullable TableKey tableKey;

  TrackedTrip(long ticket, ValidatedRequest validated, long deadline) {
    this.ticket = ticket;
    this.validated = validated;
    this.deadline = deadline;
    lastPosition = new LastPosition(validated.request().getFrom());
  }

  // The stored form

  TrackedTrip(long ticket, ValidatedRequest validated, byte[] stored, StoredProgress progress) {
    this.ticket = ticket;
    this.validated = validated;
    lastPosition = new LastPosition(progress);
    if (progress.getStatus() != Status.OTHER) {
      state = TripState.Active.of(progress.getStatus());
    }
    if (progress.getPendingCause() != Cause.OTHER) {
      var trigger = new Trigger(progress.getPendingCause(), progress.getPendingChange());
      state = new TripState.Pending(state, trigger, progress.getPendingTurn());
    }
    deadline = progress.getDeadline();
    answersSent = progress.getSeq();
    viaPassed = progress.getViaPassed();
    watch = progress.getWatch();
    cost = progress.getCost();
    source = progress.getSource();
    best = progress.getBest();
    exact = progress.getExact();
    leg = progress.getLeg();
    offset = progress.getMark();
    lag = progress.getLag();
    StoredApproach came = progress.getApproach();
    approach =
        came == null
            ? Approach.UNKNOWN
            : new Approach(new IntArrayList(came.getTrail()), came.getHeading());
    heading = requireNonNullElse(progress.getHeading(), Headings.ANY);
    setStored(stored, null);
  }

  StoredProgress storedProgress() {
    var progress = new StoredProgress();
    lastPosition.writeTo(progress);
    progress.setStatus(
        stateUnlessPending() instanceof TripState.Active active ? active.status() : Status.OTHER);
    progress.setPendingCause(Cause.OTHER);
    if (state instanceof TripState.Pending pending) {
      progress.setPendingCause(pending.trigger().cause());
      progress.setPendingChange(pending.trigger().changeId());
      progress.setPendingTurn(pending.turn());
    }
    progress.setDeadline(deadline);
    progress.setSeq(answersSent);
    progress.setViaPassed(viaPassed);
    progress.setWatch(watch);
    progress.setCost(cost);
    progress.setSource(source);
    progress.setBest(best);
    progress.setExact(exact);
    progress.setLeg(leg);
    progress.setMark(offset);
    progress.setLag(lag);
    if (!approach.equals(Approach.UNKNOWN)) {
      progress.setApproach(new StoredApproach(approach.trail(), approach.heading()));
    }
    progress.setHeading(Double.isNaN(heading) ? null : heading);
    return progress;
  }

  boolean isStored() {
    return stored.length > 0;
  }

  byte[] stored() {
    return stored;
  }

  void setStored(byte[] bytes, @Nullable TableKey key) {
    stored = bytes;
    routeStart = StoredTrip.routeStart(bytes);
    tableKey = key;
  }

  /** Derives its table key, of which only the goal is stored, from the view that it has now. */
  void deriveTableKey(LiveMap view) {
    String goal = StoredTrip.tableGoal(stored);
    tableKey = goal == null ? null : validated.tableKey(goal, view);
  }

  /** Replaces its request by an equal one that other trips hold, to save memory. */
  void shareRequest(ValidatedRequest shared) {
    validated = shared;
  }

  /** Likewise for its table key. */
  void shareTableKey(TrackedTrip other) {
    tableKey = other.tableKey;
  }

  /** The memory that it takes, from logical state alone, so that a replay decides alike. */
  int estimateBytes() {
    int decoded = routeStart + lastPosition.nameLength();
    return FIXED_BYTES + DECODED_SIZE_FACTOR * decoded + stored.length - routeStart;
  }

  // Transitions

  void onPosition(AgentPosition position, @Nullable Layout layout) {
    lastPosition.update(position, map(), layout);
  }

  void extendDeadline(long until) {
    deadline = Math.max(deadline, until);
  }

  /** It goes on from another planner, which has sent so many answers. */
  void onHandedOver(long answersBefore) {
    answersSent = answersBefore;
  }

  void onAnswerSent() {
    answersSent++;
  }

  void onRouted(RouteDecision.Routed routed) {
    state = TripState.Active.of(routed.status());
    advance(routed.progress());
    if (routed.continuity() != RouteDecision.Continuity.KEPT) {
      approach = routed.progress().approach();
    }
    watch = routed.watch();
    cost = routed.cost();
    source = routed.quality().source();
    best = routed.quality().best();
    exact = routed.quality().exact();
    moveOnRoute(routed.position());
  }

  /** Says whether that changed anything. */
  boolean onNoRoute(RouteDecision.NoRoute noRoute) {
    boolean changed =
        !hasStatus(noRoute.refusal().status())
            || Double.isFinite(cost)
            || viaPassed != noRoute.progress().viaPassed()
            || watch != noRoute.watch()
            || !approach.equals(noRoute.progress().approach());
    state = TripState.Active.of(noRoute.refusal().status());
    advance(noRoute.progress());
    approach = noRoute.progress().approach();
    watch = noRoute.watch();
    cost = Double.POSITIVE_INFINITY;
    return changed;
  }

  private void advance(TripProgress progress) {
    viaPassed = progress.viaPassed();
    lag = (float) progress.lag();
    heading = progress.approach().heading();
    if (progress.matched() != null) {
      lastPosition.setPlace(progress.matched());
    }
  }

  /**
   * A chaser was not told that its target moved, so it keeps a route to where the target was. That
   * route no longer shows which edits matter to it. Says whether this changed anything.
   */
  boolean onRouteOutdated() {
    boolean changed = best || watch != Watch.EVERYTHING;
    best = false;
    watch = Watch.EVERYTHING;
    return changed;
  }

  /** Its route now starts elsewhere, or lies on another layout. */
  void onTransferred(Approach atStart) {
    approach = atStart;
  }

  void moveOnRoute(Route.Position position) {
    leg = position.leg();
    offset = position.offset();
  }

  /** Makes it pending. If it is so already, the new trigger replaces the old. */
  void defer(Trigger trigger, long turn) {
    state = new TripState.Pending(stateUnlessPending(), trigger, turn);
  }

  /** Takes a pending trip back to its earlier state, and gives the trigger to evaluate it for. */
  Trigger resume() {
    var pending = (TripState.Pending) state;
    state = pending.before();
    return pending.trigger();
  }

  // Queries

  /** Whether it has been evaluated at least once. */
  boolean isUnderWay() {
    return stateUnlessPending() instanceof TripState.Active;
  }

  /** Whether it is under way, and not pending. */
  boolean isActive() {
    return state instanceof TripState.Active;
  }

  boolean isPending() {
    return state instanceof TripState.Pending;
  }

  /** Its place in the queue of pending trips, or 0. */
  long pendingTurn() {
    return state instanceof TripState.Pending pending ? pending.turn() : 0;
  }

  /** Whether its last evaluation gave this status. */
  boolean hasStatus(Status status) {
    return stateUnlessPending() instanceof TripState.Active active && active.status() == status;
  }

  private TripState stateUnlessPending() {
    return state instanceof TripState.Pending pending ? pending.before() : state;
  }

  ValidatedRequest validated() {
    return validated;
  }

  RouteRequest request() {
    return validated.request();
  }

  String map() {
    return validated.map();
  }

  RequestLabel label() {
    return isStored() ? StoredTrip.label(stored) : RequestLabel.of(request());
  }

  boolean isOneOff() {
    return !request().getFollow();
  }

  boolean isCoordinated() {
    return request().getCoordinated();
  }

  boolean isChase() {
    return request().getChase() != null;
  }

  /** Whether a change of the map can move the place that its goal is taken to be at. */
  boolean mayEndElsewhere() {
    return request().getSnap() > 0 || watch != Watch.ROUTE;
  }

  LastPosition lastPosition() {
    return lastPosition;
  }

  /** When it expires, by the time of the input. */
  long deadline() {
    return deadline;
  }

  long answersSent() {
    return answersSent;
  }

  int viaPassed() {
    return viaPassed;
  }

  /** Which map changes can matter to it. */
  Watch watch() {
    return watch;
  }

  /** The cost, as answers give it, at its last evaluation; infinite if it had no route. */
  double cost() {
    return cost;
  }

  RouteDecision.Quality quality() {
    return new RouteDecision.Quality(source, best, exact);
  }

  /** Where it was on its route at its last evaluation. */
  Route.Position position() {
    return new Route.Position(leg, offset);
  }

  /** See {@link RouteMatch#lag}. */
  double lag() {
    return lag;
  }

  /** How it came to the start of its route, or with no route to where it is. */
  Approach approach() {
    return approach;
  }

  /** The way that it faced at its last evaluation. Its route does not show a turn on the spot. */
  double heading() {
    return heading;
  }

  /** The table that could serve its route. */
  @Nullable TableKey tableKey() {
    return tableKey;
  }

  boolean hasRoute() {
    return routeStart < stored.length;
  }

  /** Unpacks the route last sent. It must {@linkplain #hasRoute have one}. */
  Route route(Layout layout) {
    return PackedRoute.unpack(new Unpacker(stored, routeStart), layout);
  }

  /** False only if its route passes none of these sorted nodes. */
  boolean mayPass(int[] nodes, Layout layout) {
    return hasRoute() && PackedRoute.mayPass(new Unpacker(stored, routeStart), layout, nodes);
  }
}
