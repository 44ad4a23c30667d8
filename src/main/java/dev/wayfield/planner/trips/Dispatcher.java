package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Cause;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.map.Delta;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.Answer;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.journal.Limits;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.routing.Refusal;
import dev.wayfield.planner.routing.Router;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.routing.WorkMeter;
import dev.wayfield.planner.store.Ledger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides which requests get a look, and when. One entry does a bounded amount of work; requests
 * that it does not get to are <em>owed</em> a look, which later ticks give them.
 */
public final class Dispatcher {

  private static final long TRIP_IDLE_MS = 3_600_000;

  /** A look costs this much work even when it needs no search. */
  private static final int WORK_PER_LOOK = 20;

  private final MapShelf maps;
  private final Trips trips;
  private final TableCache tables;
  private final Guide guide;
  private final WorkMeter meter = new WorkMeter();
  private final LongFunction<@Nullable String> failures;
  private Settings settings;
  private long workLimit;

  /**
   * Restores the requests and the table cache.
   *
   * @param failures the message of each ticket that gets {@code FAILED} in place of a look
   */
  public Dispatcher(
      Ledger ledger,
      Ledger.Contents contents,
      MapShelf maps,
      Settings settings,
      LongFunction<@Nullable String> failures,
      Consumer<Answer> out) {
    this.maps = maps;
    this.settings = settings;
    this.failures = failures;
    trips = new Trips(ledger, contents, maps::get);
    tables = new TableCache(ledger, maps::get, trips, meter);
    tables.restore(contents, settings.getTableBudgetBytes());
    guide =
        new Guide(
            maps,
            trips,
            tables,
            new Router(tables, meter, node -> {}),
            out,
            () -> this.settings.getMaxAnswerBytes());
  }

  /** Gives the next entry its work budget. */
  public void beginEntry() {
    workLimit = meter.total() + Math.max(1, settings.getWorkPerEntry());
  }

  /** The input time from which a tick has something to do; 0 if trips are pending. */
  public long nextDeadline() {
    if (trips.schedule.firstOwed() != null) {
      return 0;
    }
    Trip first = trips.schedule.firstToExpire();
    return first == null ? Long.MAX_VALUE : first.progress.getDeadline();
  }

  public void onSettings(Settings changed) {
    settings = changed;
    tables.setBudget(changed.getTableBudgetBytes());
  }

  /**
   * Only a tick expires requests, since only it knows that no input that could save them is still
   * unread.
   */
  public void onTick(long inputTime) {
    for (Trip trip = trips.schedule.firstToExpire();
        trip != null && trip.progress.getDeadline() <= inputTime;
        trip = trips.schedule.firstToExpire()) {
      expire(trip);
    }
    servePending();
  }

  private void servePending() {
    for (Trip trip = trips.schedule.firstOwed();
        trip != null && meter.total() < workLimit;
        trip = trips.schedule.firstOwed()) {
      giveOwedLook(trip);
    }
  }

  /** Takes a request. {@code handledVersion} says how far map changes have been handled. */
  public void onAsked(Asked asked, long time, long handledVersion) {
    RouteRequest request = asked.getRequest();
    Trip trip;
    try {
      long deadline = time + (request.getFollow() ? TRIP_IDLE_MS : Limits.REQUEST_WAIT_MS);
      Wish wish = Wish.of(request, settings);
      trip = new Trip(asked.getTicket(), wish, deadline);
    } catch (Refusal refusal) {
      guide.refuse(request, refusal.status(), refusal.reason());
      return;
    }
    // With at-least-once delivery, an entry can come again.
    Trip repeated = trips.get(trip.ticket);
    if (repeated != null) {
      trips.remove(repeated);
    }
    if (trip.follows() && trips.bytes() >= settings.getMaxOpenRequestBytes()) {
      guide.refuse(request, Status.FAILED, tooManyBytes());
      return;
    }
    if (request.getFrom() == null && asked.getPosition() != null) {
      trip.moveTo(asked.getPosition());
    }
    if (trip.isChase()) {
      trips.targets.add(trip, asked.getTarget());
    }
    if (request.getMinMapVersion() <= handledVersion) {
      look(trip, Cause.REQUEST, null);
    } else {
      trips.keep(trip);
      trips.save(trip, true);
    }
    if (trips.oneOffCount() > settings.getMaxWaitingRequests() && isWaitingOneOff(trip)) {
      String message =
          Limit.WAITING_REQUESTS.refusal(
              "too many requests are waiting already", settings.getMaxWaitingRequests());
      guide.end(trip, Status.FAILED, message, Cause.REQUEST, null);
    } else if (trips.bytes() > settings.getMaxOpenRequestBytes() && isWaitingOneOff(trip)) {
      guide.end(trip, Status.FAILED, tooManyBytes(), Cause.REQUEST, null);
    }
  }

  private String tooManyBytes() {
    return Limit.OPEN_REQUEST_BYTES.refusal(
        "trips and waiting requests take too many bytes already",
        settings.getMaxOpenRequestBytes());
  }

  private boolean isWaitingOneOff(Trip trip) {
    return !trip.follows() && trips.get(trip.ticket) != null;
  }

  public void onMoved(Moved moved, long time) {
    Trip trip = trips.get(moved.getTicket());
    if (trip != null && trip.isOwed()) {
      giveOwedLook(trip);
      trip = trips.get(moved.getTicket());
    }
    if (trip == null) {
      return;
    }
    trip.moveTo(moved.getPosition());
    if (trip.follows()) {
      trip.progress.setDeadline(Math.max(trip.progress.getDeadline(), time + TRIP_IDLE_MS));
    }
    if (trip.isUnderWay()) {
      look(trip, Cause.POSITION, null);
    } else {
      trips.save(trip, true);
    }
  }

  public void onEnded(Ended ended) {
    Trip trip = trips.get(ended.getTicket());
    if (trip != null) {
      switch (ended.getReason()) {
        case CANCELLED -> cancel(trip, "the trip was cancelled", Cause.REQUEST);
        case REPLACED -> cancel(trip, "a newer trip replaced this one", Cause.REQUEST);
        case GONE -> cancel(trip, "the agent is gone", Cause.POSITION);
      }
    }
  }

  public void onTargetMoved(TargetMoved moved) {
    for (Trip chaser : trips.targets.move(moved.getMap(), moved.getPosition())) {
      if (chaser.isUnderWay() && !chaser.isOwed()) {
        lookSoon(chaser, Cause.TARGET_MOVED, null);
      }
    }
    servePending();
  }

  /** Map changes are handled up to this version. */
  public void onVersion(long version) {
    trips.schedule.release(version).forEach(trip -> lookSoon(trip, Cause.REQUEST, null));
    servePending();
  }

  public void onEdited(String map, Delta delta, @Nullable String change) {
    tables.onEdited(map, !delta.names().isEmpty());
    TripIndex index = trips.on(map);
    if (index != null) {
      LiveMap live = requireNonNull(maps.get(map));
      new Impact(map, live, delta, index, tables, trip -> guide.navigator(trip).snapsHold())
          .trips()
          .forEach(trip -> lookSoon(trip, Cause.MAP_CHANGE, change));
    }
    tables.keepWarm(map);
  }

  /** A map was defined or removed. {@code old} is its layout before, if it had one. */
  public void onReplaced(String map, @Nullable Layout old, @Nullable String change) {
    tables.onReplaced(map);
    TripIndex index = trips.on(map);
    if (index == null) {
      return;
    }
    LiveMap live = maps.get(map);
    List<Trip> all = index.all().stream().filter(Trip::isUnderWay).sorted(Trip.BY_TICKET).toList();
    for (Trip trip : all) {
      Transplant moved =
          old == null || live == null ? null : Transplant.of(trip, old, live.layout());
      trips.setRoute(trip, moved == null ? null : moved.route(), null);
      if (moved != null) {
        trip.setPosition(moved.position());
      }
      trips.setOwed(trip, Cause.MAP_CHANGE, change);
    }
    servePending();
  }

  /**
   * In place of an entry that met a fault, gives {@code FAILED} to the requests that it concerns.
   * The caller has applied any map change, and {@code change} is that.
   */
  public void fail(
      JournalEntry entry, @Nullable MapChange change, long handledVersion, String message) {
    new Casualties(trips, tables, guide, message).fail(entry, change, handledVersion);
  }

  /** Expires the one-off requests that wait. */
  public void expireWaiting() {
    trips.all().stream().filter(trip -> !trip.follows()).forEach(this::expire);
  }

  /** The open requests as if they were asked now: from where each is, with the vias it has left. */
  public List<Asked> open() {
    return trips.all().stream().map(trip -> trip.askedAnew(trips.targets.of(trip))).toList();
  }

  public int tripCount() {
    return trips.size() - trips.oneOffCount();
  }

  public int waitingCount() {
    return trips.oneOffCount();
  }

  public TableCache tables() {
    return tables;
  }

  private void lookSoon(Trip trip, Cause cause, @Nullable String change) {
    if (meter.total() < workLimit && trips.schedule.firstOwed() == null) {
      look(trip, cause, change);
    } else {
      trips.setOwed(trip, cause, change);
    }
  }

  private void giveOwedLook(Trip trip) {
    Cause cause = trip.progress.getOwed();
    String change = trip.progress.getOwedChange();
    trips.setOwed(trip, Cause.OTHER, null);
    look(trip, cause, change);
  }

  private void look(Trip trip, Cause cause, @Nullable String change) {
    meter.add(WORK_PER_LOOK);
    String map = trip.wish.map();
    String failure = maps.hasFailed(map) ? MapShelf.noRoomFor(map) : failures.apply(trip.ticket);
    if (failure != null) {
      guide.end(trip, Status.FAILED, failure, cause, change);
      return;
    }
    try {
      guide.review(trip, cause, change);
    } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
      throw new TripFault(trip.ticket, fault);
    }
  }

  private void cancel(Trip trip, String message, Cause cause) {
    guide.end(trip, Status.CANCELLED, message, cause, null);
  }

  private void expire(Trip trip) {
    String message;
    if (!trip.isUnderWay()) {
      message =
          "map changes did not reach version " + trip.request().getMinMapVersion() + " in time";
    } else if (trip.follows()) {
      message = "the agent sent no position for an hour";
    } else if (trip.place() == null) {
      message = "no position came in time; send one, or give the request a from";
    } else {
      message = "'" + trip.request().getChase() + "' was not seen on the map in time";
    }
    guide.end(trip, Status.EXPIRED, message, Cause.TIMER, null);
  }
}
