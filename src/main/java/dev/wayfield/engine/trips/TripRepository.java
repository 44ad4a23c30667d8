package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Cause;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.routing.path.Route;
import dev.wayfield.state.BufferedStore;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All open requests. Every change to one is recorded here, so that its stored form, its place in
 * the {@link TripSchedule} and its {@linkplain TripIndexes indexes} stay in step with it.
 */
final class TripRepository {
  private final Function<String, @Nullable MapViews> maps;
  private final TripStore store;
  private final ChaseTargets targets;
  private final TripSchedule schedule = new TripSchedule();
  private final TripIndexes indexes = new TripIndexes();
  private final Long2ObjectOpenHashMap<TrackedTrip> byTicket = new Long2ObjectOpenHashMap<>();
  private int oneOffCount;
  private long bytes;

  TripRepository(
      BufferedStore store,
      BufferedStore.Snapshot snapshot,
      Function<String, @Nullable MapViews> maps) {
    this.maps = maps;
    this.store = new TripStore(store);
    targets = new ChaseTargets(store);
    this.store.load(snapshot, this::restore);
    targets.restore(snapshot);
  }

  private void restore(TrackedTrip trip) {
    if (trip.isChase()) {
      targets.add(trip, null);
    }
    add(trip);
    // With no room for its map, the trip fails when it is next evaluated.
    MapViews map = maps.apply(trip.map());
    if (trip.hasRoute() && map != null) {
      trip.deriveTableKey(map.seenBy(trip.request().getProfile()));
      indexOf(trip).addRoute(trip, routeOf(trip), layoutOf(trip));
    }
    reindex(trip, true);
  }

  @Nullable TrackedTrip get(long ticket) {
    return byTicket.get(ticket);
  }

  /** In ticket order. */
  List<TrackedTrip> all() {
    return byTicket.values().stream().sorted(TrackedTrip.BY_TICKET).toList();
  }

  int size() {
    return byTicket.size();
  }

  int oneOffCount() {
    return oneOffCount;
  }

  /** What all open requests count toward {@link Limit#OPEN_REQUEST_BYTES}. */
  long bytes() {
    return bytes;
  }

  TripSchedule schedule() {
    return schedule;
  }

  ChaseTargets targets() {
    return targets;
  }

  TripIndexes indexes() {
    return indexes;
  }

  /** The route last sent to a trip, which must have one. */
  Route routeOf(TrackedTrip trip) {
    return trip.route(layoutOf(trip));
  }

  /** Stores a request that waits for its map version. */
  void recordWaiting(TrackedTrip trip) {
    clearRoute(trip);
    saveProgress(trip, false);
  }

  void recordRoute(TrackedTrip trip, RouteDecision.Routed routed, Cause cause) {
    boolean sameRoute =
        routed.continuity() == RouteDecision.Continuity.KEPT
            && Objects.equals(routed.tableKey(), trip.tableKey());
    boolean onlyAdvanced =
        sameRoute && cause == Cause.POSITION && !routed.position().isBefore(trip.position());
    trip.onRouted(routed);
    if (!sameRoute) {
      setRoute(trip, routed.route(), routed.tableKey());
    }
    saveProgress(trip, !onlyAdvanced);
  }

  void recordNoRoute(TrackedTrip trip, RouteDecision.NoRoute noRoute, Cause cause) {
    // A map change can have many such trips evaluated, and mostly nothing needs to be written.
    if (trip.onNoRoute(noRoute)
        || cause == Cause.POSITION
        || cause == Cause.TRAFFIC
        || trip.hasRoute()) {
      clearRoute(trip);
      saveProgress(trip, true);
    }
  }

  void recordOutdatedRoute(TrackedTrip trip) {
    if (trip.onRouteOutdated()) {
      saveProgress(trip, false);
    }
  }

  /** Gives a trip its route after its map or profile was replaced. Then {@link #defer} it. */
  void transferRoute(TrackedTrip trip, Optional<RouteTransfer> transferred) {
    if (transferred.isPresent()) {
      setRoute(trip, transferred.get().route(), null);
      trip.moveOnRoute(transferred.get().position());
    } else {
      clearRoute(trip);
    }
  }

  /** Queues a trip's evaluation for a later entry. */
  void defer(TrackedTrip trip, Trigger trigger) {
    trip.defer(trigger, schedule.turnFor(trip));
    schedule.addPending(trip);
    saveProgress(trip, false);
  }

  /** Takes a pending trip out of the queue, and gives the trigger to evaluate it for. */
  Trigger resume(TrackedTrip trip) {
    schedule.removePending(trip);
    Trigger trigger = trip.resume();
    saveProgress(trip, false);
    return trigger;
  }

  /** Forgets a request, whether or not it was ever stored. */
  void remove(TrackedTrip trip) {
    if (trip.isChase()) {
      targets.remove(trip);
    }
    if (trip.isStored()) {
      byTicket.remove(trip.ticket);
      schedule.remove(trip);
      indexes.remove(trip);
      store.delete(trip);
      oneOffCount -= trip.isOneOff() ? 1 : 0;
      bytes -= trip.countedBytes;
    }
  }

  private void add(TrackedTrip trip) {
    byTicket.put(trip.ticket, trip);
    schedule.add(trip);
    indexes.add(trip);
    oneOffCount += trip.isOneOff() ? 1 : 0;
  }

  /** Adds the trip if it is new. */
  private void setRoute(TrackedTrip trip, Route route, @Nullable TableKey key) {
    Layout layout = layoutOf(trip);
    if (trip.isStored()) {
      indexOf(trip).removeRoute(trip);
      store.putWithRoute(trip, route, key, layout);
    } else {
      store.putWithRoute(trip, route, key, layout);
      add(trip);
    }
    indexOf(trip).addRoute(trip, route, layout);
  }

  /** Adds the trip if it is new. */
  private void clearRoute(TrackedTrip trip) {
    if (!trip.isStored()) {
      store.putWithoutRoute(trip);
      add(trip);
    } else if (trip.hasRoute()) {
      indexOf(trip).removeRoute(trip);
      store.putWithoutRoute(trip);
    }
  }

  /** {@code rerouted} is false if the trip has the same route, and at most moved on along it. */
  private void saveProgress(TrackedTrip trip, boolean rerouted) {
    store.putProgress(trip);
    reindex(trip, rerouted);
  }

  private void reindex(TrackedTrip trip, boolean rerouted) {
    indexOf(trip).update(trip, rerouted);
    bytes -= trip.countedBytes;
    trip.countedBytes = trip.estimateBytes();
    bytes += trip.countedBytes;
  }

  private Layout layoutOf(TrackedTrip trip) {
    return requireNonNull(maps.apply(trip.map())).layout();
  }

  private TripIndex indexOf(TrackedTrip trip) {
    return requireNonNull(indexes.of(trip.map()));
  }
}
