package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Cause;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.store.Ledger;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All open requests. Every change to one is recorded here, so that its stored form, its place in
 * the {@link Schedule} and its {@linkplain TripIndexes indexes} stay in step with it.
 */
final class Trips {
  private final Function<String, @Nullable LiveMap> maps;
  private final TripStore store;
  private final Targets targets;
  private final Schedule schedule = new Schedule();
  private final TripIndexes indexes = new TripIndexes();
  private final Long2ObjectOpenHashMap<Trip> byTicket = new Long2ObjectOpenHashMap<>();
  private int oneOffCount;
  private long bytes;

  Trips(Ledger store, Ledger.Contents contents, Function<String, @Nullable LiveMap> maps) {
    this.maps = maps;
    this.store = new TripStore(store);
    targets = new Targets(store);
    this.store.load(contents, this::restore);
    targets.restore(contents);
  }

  private void restore(Trip trip) {
    if (trip.isChase()) {
      targets.add(trip, null);
    }
    add(trip);
    // With no room for its map, the trip fails when it is next evaluated.
    if (trip.hasRoute() && maps.apply(trip.map()) != null) {
      indexOf(trip).addRoute(trip, routeOf(trip), layoutOf(trip));
    }
    reindex(trip, true);
  }

  @Nullable Trip get(long ticket) {
    return byTicket.get(ticket);
  }

  /** In ticket order. */
  List<Trip> all() {
    return byTicket.values().stream().sorted(Trip.BY_TICKET).toList();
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

  Schedule schedule() {
    return schedule;
  }

  Targets targets() {
    return targets;
  }

  TripIndexes indexes() {
    return indexes;
  }

  /** The route last sent to a trip, which must have one. */
  Route routeOf(Trip trip) {
    return trip.route(layoutOf(trip));
  }

  /** Stores a request that waits for its map version. */
  void recordWaiting(Trip trip) {
    clearRoute(trip);
    saveProgress(trip, false);
  }

  void recordRoute(Trip trip, RouteDecision.Routed routed, Cause cause) {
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

  void recordNoRoute(Trip trip, RouteDecision.NoRoute noRoute, Cause cause) {
    // Many such trips are evaluated at every map change, and mostly nothing needs to be written.
    if (trip.onNoRoute(noRoute) || cause == Cause.POSITION || trip.hasRoute()) {
      clearRoute(trip);
      saveProgress(trip, true);
    }
  }

  void recordOutdatedRoute(Trip trip) {
    if (trip.onRouteOutdated()) {
      saveProgress(trip, false);
    }
  }

  /** Gives a trip its route on the map that replaced its own, or none. Then {@link #defer} it. */
  void transferRoute(Trip trip, Optional<Transplant> transferred) {
    if (transferred.isPresent()) {
      setRoute(trip, transferred.get().route(), null);
      trip.moveOnRoute(transferred.get().position());
    } else {
      clearRoute(trip);
    }
  }

  /** Queues a trip's evaluation for a later entry. */
  void defer(Trip trip, Trigger trigger) {
    trip.defer(trigger, schedule.turnFor(trip));
    schedule.addPending(trip);
    saveProgress(trip, false);
  }

  /** Takes a pending trip out of the queue, and gives the trigger to evaluate it for. */
  Trigger resume(Trip trip) {
    schedule.removePending(trip);
    Trigger trigger = trip.resume();
    saveProgress(trip, false);
    return trigger;
  }

  /** Forgets a request, whether or not it was ever stored. */
  void remove(Trip trip) {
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

  private void add(Trip trip) {
    byTicket.put(trip.ticket, trip);
    schedule.add(trip);
    indexes.add(trip);
    oneOffCount += trip.isOneOff() ? 1 : 0;
  }

  /** Adds the trip if it is new. */
  private void setRoute(Trip trip, Route route, @Nullable TableKey key) {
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
  private void clearRoute(Trip trip) {
    if (!trip.isStored()) {
      store.putWithoutRoute(trip);
      add(trip);
    } else if (trip.hasRoute()) {
      indexOf(trip).removeRoute(trip);
      store.putWithoutRoute(trip);
    }
  }

  /** {@code rerouted} is false if the trip has the same route, and at most moved on along it. */
  private void saveProgress(Trip trip, boolean rerouted) {
    store.putProgress(trip);
    reindex(trip, rerouted);
  }

  private void reindex(Trip trip, boolean rerouted) {
    indexOf(trip).update(trip, rerouted);
    bytes -= trip.countedBytes;
    trip.countedBytes = trip.estimateBytes();
    bytes += trip.countedBytes;
  }

  private Layout layoutOf(Trip trip) {
    return requireNonNull(maps.apply(trip.map())).layout();
  }

  private TripIndex indexOf(Trip trip) {
    return requireNonNull(indexes.of(trip.map()));
  }
}
