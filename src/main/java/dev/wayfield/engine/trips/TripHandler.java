package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.handler.PlannerContext;
import dev.wayfield.engine.handler.RequestHandler;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RequestValidator;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Enlisted;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.edit.ViewDelta;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.path.Route;
import dev.wayfield.state.BufferedStore;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The planner's handler of route requests. It decides which trips to evaluate, and when.
 *
 * <p>A request or a position concerns one trip, which is evaluated at once. A map change or a
 * target's move can concern many. Those that do not fit in the entry's work budget become pending,
 * and later entries serve them in the order in which they did.
 */
public final class TripHandler implements RequestHandler {
  private static final long TRIP_IDLE_MS = 3_600_000;

  private final PlannerContext context;
  private final TripRepository trips;
  private final TripSchedule schedule;
  private final RouteTracker tracker;
  private final TripUpdater updater;

  /** Restores the open requests from the contents of the planner's store. */
  public TripHandler(
      PlannerContext context, BufferedStore.Snapshot snapshot, TripCoordinator coordinator) {
    this.context = context;
    trips = new TripRepository(context.store(), snapshot, context.maps()::views);
    schedule = trips.schedule();
    tracker = new RouteTracker(context, trips.targets(), coordinator);
    updater = new TripUpdater(context, trips, tracker, coordinator);
    context.tables().addFollowers(trips.indexes());
  }

  @Override
  public void onEntry(JournalEntry entry) {
    Object body = entry.getBody();
    if (body instanceof Moved moved) {
      onMoved(moved, entry.getTime());
    } else if (body instanceof Asked asked && !isCoordinated(asked)) {
      onAsked(asked, entry.getTime(), 0);
    } else if (body instanceof Enlisted enlisted) {
      onEnlisted(enlisted, entry.getTime());
    } else if (body instanceof TargetMoved moved) {
      onTargetMoved(moved);
    } else if (body instanceof Ended ended) {
      onEnded(ended);
    }
  }

  /** Such a trip reaches this handler by way of its {@link TripCoordinator}. */
  public static boolean isCoordinated(Asked asked) {
    return TripCoordinator.coordinates(asked.getRequest());
  }

  public void onMoved(Moved moved, long time) {
    TrackedTrip trip = upToDate(moved.getTicket());
    if (trip == null) {
      return;
    }
    Place previous = trip.lastPosition().isOnAnotherMap() ? null : trip.lastPosition().place();
    trip.onPosition(moved.getPosition(), layoutOf(trip.map()));
    if (!trip.isOneOff()) {
      trip.extendDeadline(time + TRIP_IDLE_MS);
    }
    if (trip.isUnderWay()) {
      updater.evaluate(trip, Trigger.POSITION, previous);
    } else {
      trips.recordWaiting(trip);
    }
  }

  /** Plans an open trip afresh for another kind of agent, from a new position. */
  public void changeProfile(Moved moved, String profile, long time) {
    TrackedTrip trip = requireNonNull(trips.get(moved.getTicket()));
    RouteRequest request = asIfAskedNow(trip).getRequest();
    request.setFrom(null);
    request.setProfile(profile);
    trips.remove(trip);
    onAsked(new Asked(trip.ticket, request, moved.getPosition(), null), time, trip.answersSent());
  }

  /** {@code answersSent} is how many answers another planner has given the request. */
  public void onAsked(Asked asked, long time, long answersSent) {
    RouteRequest request = asked.getRequest();
    Settings settings = context.settings();
    Optional<Refusal> invalid = RequestValidator.check(request, settings);
    if (invalid.isPresent()) {
      updater.refuse(request, invalid.get());
      return;
    }
    // With at-least-once delivery, an entry can come again.
    TrackedTrip repeated = trips.get(asked.getTicket());
    if (repeated != null) {
      trips.remove(repeated);
    }
    if (request.getFollow() && trips.bytes() >= settings.getMaxOpenRequestBytes()) {
      updater.refuse(request, new Refusal(Status.FAILED, tooManyBytes()));
      return;
    }

    long deadline = time + (request.getFollow() ? TRIP_IDLE_MS : Limits.REQUEST_WAIT_MS);
    var trip = new TrackedTrip(asked.getTicket(), ValidatedRequest.of(request), deadline);
    trip.onHandedOver(answersSent);
    if (request.getFrom() == null && asked.getPosition() != null) {
      trip.onPosition(asked.getPosition(), layoutOf(trip.map()));
    }
    if (trip.isChase()) {
      trips.targets().add(trip, asked.getTarget());
    }
    if (request.getMinMapVersion() <= context.handledVersion()) {
      updater.evaluate(trip, Trigger.REQUEST);
    } else {
      trips.recordWaiting(trip);
    }
    if (trip.isOneOff() && trips.get(trip.ticket) != null) {
      failIfTooManyWait(trip);
    }
  }

  /** The limits spare a one-off request that can be answered at once, so this comes last. */
  private void failIfTooManyWait(TrackedTrip waiting) {
    int maxWaiting = context.settings().getMaxWaitingRequests();
    if (trips.oneOffCount() > maxWaiting) {
      String message =
          Limit.WAITING_REQUESTS.refusal("too many requests are waiting already", maxWaiting);
      updater.end(waiting, Status.FAILED, message, Trigger.REQUEST);
    } else if (trips.bytes() > context.settings().getMaxOpenRequestBytes()) {
      updater.end(waiting, Status.FAILED, tooManyBytes(), Trigger.REQUEST);
    }
  }

  private String tooManyBytes() {
    return Limit.OPEN_REQUEST_BYTES.refusal(
        "trips and waiting requests take too many bytes already",
        context.settings().getMaxOpenRequestBytes());
  }

  private void onTargetMoved(TargetMoved moved) {
    String map = moved.getMap();
    for (TrackedTrip chaser : trips.targets().move(map, moved.getPosition(), layoutOf(map))) {
      if (chaser.isActive()) {
        evaluateOrDefer(chaser, Trigger.TARGET_MOVED);
      }
    }
    servePending();
  }

  private void onEnded(Ended ended) {
    TrackedTrip trip = trips.get(ended.getTicket());
    if (trip != null) {
      switch (ended.getReason()) {
        case CANCELLED -> cancel(trip, "the trip was cancelled", Trigger.REQUEST);
        case REPLACED -> cancel(trip, "a newer trip replaced this one", Trigger.REQUEST);
        case GONE -> cancel(trip, "the agent is gone", Trigger.POSITION);
        case ENLISTED ->
            cancel(trip, "the agent joined a fleet, whose members cannot chase", Trigger.POSITION);
      }
    }
  }

  private void onEnlisted(Enlisted enlisted, long time) {
    TrackedTrip trip = trips.get(enlisted.getTicket());
    if (trip != null && !trip.map().equals(enlisted.getMap())) {
      cancel(trip, "the agent joined the fleet of another map", Trigger.POSITION);
    } else if (trip != null) {
      context.handOver(
          enlisted.getPartition(),
          new JournalEntry(time, new HandedOver(asIfAskedNow(trip), trip.answersSent())));
      trips.remove(trip);
    }
  }

  /** Ends a trip that was handed over after its agent had cancelled or replaced it. */
  public void cancelHandedOver(Asked asked, long answersSent) {
    var trip = new TrackedTrip(asked.getTicket(), ValidatedRequest.of(asked.getRequest()), 0);
    trip.onHandedOver(answersSent);
    cancel(trip, "the trip was cancelled or replaced", Trigger.REQUEST);
  }

  /** Whether a request is valid, as far as that can be told with no map. */
  public boolean isValid(RouteRequest request) {
    return RequestValidator.check(request, context.settings()).isEmpty();
  }

  /** An open request, with no label or start; null if there is none. */
  public @Nullable RouteRequest requestOf(long ticket) {
    TrackedTrip trip = trips.get(ticket);
    return trip == null ? null : trip.request();
  }

  /** A coordinated trip; null if it has ended, or has not been evaluated yet. */
  public @Nullable TripView view(long ticket) {
    TrackedTrip trip = trips.get(ticket);
    return trip == null || !trip.isUnderWay() || !trip.isCoordinated()
        ? null
        : new TripView(
            trip.validated(), trip.hasRoute() ? trips.routeOf(trip) : null, trip.position());
  }

  /** Answers a trip that has a {@link #view} once more, because of traffic. */
  public void restate(long ticket) {
    TrackedTrip trip = upToDate(ticket);
    if (trip != null) {
      updater.evaluate(trip, Trigger.TRAFFIC);
    }
  }

  @Override
  public void onMapEdited(String name, MapUpdate update, @Nullable String changeId) {
    TripIndex index = trips.indexes().of(name);
    if (index == null) {
      return;
    }
    MapViews map = requireNonNull(context.maps().views(name));
    Trigger trigger = Trigger.mapChange(changeId);
    Profiles before = update.profilesBefore();
    underWay(index.groups(profile -> !before.agreesWith(map.profiles(), profile))).stream()
        .filter(trip -> before.serves(trip.request().getProfile()))
        .filter(trip -> !before.agent(trip.request()).equals(map.profiles().agent(trip.request())))
        .forEach(trip -> carryOver(trip, map.layout(), map, trigger));
    for (ViewDelta change : update.views()) {
      if (change.moved()) {
        index.groups(change::concerns).forEach(group -> index.move(group, change.view()));
      }
    }
    // Those who keep their view go first, since only the first repair of a table reports on it.
    update.views().stream()
        .sorted(Comparator.comparing(ViewDelta::moved))
        .map(
            change ->
                new AffectedTripFinder(name, change, index, context, tracker::snapsAreUnchanged))
        .flatMap(finder -> finder.trips().stream())
        .sorted(TrackedTrip.BY_TICKET)
        .toList()
        .forEach(trip -> evaluateOrDefer(trip, trigger));
  }

  @Override
  public void onMapReplaced(String name, @Nullable MapViews old, @Nullable String changeId) {
    TripIndex index = trips.indexes().of(name);
    if (index == null) {
      return;
    }
    MapViews map = context.maps().views(name);
    for (TrackedTrip trip : underWay(index.groups(profile -> true))) {
      carryOver(trip, old == null ? null : old.layout(), map, Trigger.mapChange(changeId));
    }
    servePending();
  }

  private static List<TrackedTrip> underWay(List<ProfileTrips> groups) {
    return groups.stream()
        .flatMap(group -> group.all.stream())
        .filter(TrackedTrip::isUnderWay)
        .sorted(TrackedTrip.BY_TICKET)
        .toList();
  }

  /** Queues a trip whose map or profile was replaced, with its route if that lies on the map. */
  private void carryOver(
      TrackedTrip trip, @Nullable Layout old, @Nullable MapViews map, Trigger trigger) {
    Optional<RouteTransfer> transfer = Optional.empty();
    Approach approach = Approach.UNKNOWN;
    if (old != null && map != null) {
      double radius = map.profiles().agent(trip.request()).radius();
      transfer = RouteTransfer.of(trip, old, map.layout()).map(moved -> moved.withRadius(radius));
      Route.Position start = transfer.map(RouteTransfer::cutAt).orElse(trip.position());
      approach = ApproachTracker.approachAt(trip, old, start).transfer(old, map.layout());
    }
    trip.onTransferred(approach);
    trips.transferRoute(trip, transfer);
    trips.defer(trip, trigger);
  }

  @Override
  public void onVersion(long version) {
    schedule.release(version).forEach(trip -> evaluateOrDefer(trip, Trigger.REQUEST));
    servePending();
  }

  /**
   * Only a tick expires requests, since only it knows that no input is left that could save them.
   */
  @Override
  public void onTick(long inputTime) {
    for (TrackedTrip trip = schedule.firstToExpire();
        trip != null && trip.deadline() <= inputTime;
        trip = schedule.firstToExpire()) {
      expire(trip);
    }
    servePending();
  }

  @Override
  public long nextDeadline() {
    if (schedule.hasPending()) {
      return 0;
    }
    TrackedTrip first = schedule.firstToExpire();
    return first == null ? Long.MAX_VALUE : first.deadline();
  }

  @Override
  public void onFailure(JournalEntry entry, @Nullable MapChange change, String message) {
    new FailureHandler(trips, updater, message).fail(entry, change);
    // These may have waited for the version that the entry brought.
    schedule.release(context.handledVersion()).forEach(trip -> trips.defer(trip, Trigger.REQUEST));
  }

  @Override
  public void onEndOfInput() {
    trips.all().stream().filter(TrackedTrip::isOneOff).forEach(this::expire);
  }

  /** The open requests as if they were asked now: from where each is, with the vias it has left. */
  public List<Asked> openRequests() {
    return trips.all().stream().map(this::asIfAskedNow).toList();
  }

  public int tripCount() {
    return trips.size() - trips.oneOffCount();
  }

  /** How many one-off requests wait. */
  public int waitingCount() {
    return trips.oneOffCount();
  }

  /** A trip never overtakes one that is pending already. */
  private void evaluateOrDefer(TrackedTrip trip, Trigger trigger) {
    if (context.budget().hasRoom() && !schedule.hasPending()) {
      updater.evaluate(trip, trigger);
    } else {
      trips.defer(trip, trigger);
    }
  }

  private void servePending() {
    while (schedule.hasPending() && context.budget().hasRoom()) {
      evaluatePending(schedule.firstPending());
    }
  }

  /** A trip, once any trigger that it is pending for is answered. Null if it has ended. */
  private @Nullable TrackedTrip upToDate(long ticket) {
    TrackedTrip trip = trips.get(ticket);
    if (trip == null || !trip.isPending()) {
      return trip;
    }
    evaluatePending(trip);
    return trips.get(ticket);
  }

  private void evaluatePending(TrackedTrip trip) {
    updater.evaluate(trip, trips.resume(trip));
  }

  private @Nullable Layout layoutOf(String name) {
    LiveMap map = context.maps().get(name);
    return map == null ? null : map.layout();
  }

  private void cancel(TrackedTrip trip, String message, Trigger trigger) {
    updater.end(trip, Status.CANCELLED, message, trigger);
  }

  private void expire(TrackedTrip trip) {
    String message;
    if (!trip.isUnderWay()) {
      message =
          "map changes did not reach version " + trip.request().getMinMapVersion() + " in time";
    } else if (!trip.isOneOff()) {
      message = "the agent sent no position for an hour";
    } else if (trip.lastPosition().place() == null) {
      message = "no position came in time; send one, or give the request a from";
    } else {
      message = "'" + trip.request().getChase() + "' was not seen on the map in time";
    }
    updater.end(trip, Status.EXPIRED, message, Trigger.TIMER);
  }

  private Asked asIfAskedNow(TrackedTrip trip) {
    RouteRequest request = trip.label().applyTo(trip.request());
    request.setVia(request.getVia().subList(trip.viaPassed(), request.getVia().size()));
    LastPosition last = trip.lastPosition();
    AgentPosition position = null;
    if (last.time() == null) {
      request.setFrom(last.place());
    } else {
      String map = last.isOnAnotherMap() ? null : trip.map();
      position = Positions.of(request.getAgent(), map, last.place(), last.time(), false);
    }
    return new Asked(trip.ticket, request, position, trips.targets().positionOf(trip));
  }
}
