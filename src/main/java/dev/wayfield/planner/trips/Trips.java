package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Cause;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.store.Ledger;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All open requests, kept in step with their stored form and their indexes. A request, its route
 * and its progress are stored apart, so that a position writes only the last, which is small.
 */
final class Trips implements TableCache.Followers {
  private static final String REQUESTS = "request/";
  private static final String ROUTES = "route/";
  private static final String PROGRESS = "progress/";
  private static final AvroCodec<RouteRequest> REQUEST_CODEC = new AvroCodec<>(new RouteRequest());
  private static final AvroCodec<StoredProgress> PROGRESS_CODEC =
      new AvroCodec<>(new StoredProgress());

  final Schedule schedule = new Schedule();
  final Targets targets;

  private final Ledger ledger;
  private final Function<String, @Nullable LiveMap> maps;
  private final Long2ObjectOpenHashMap<Trip> byTicket = new Long2ObjectOpenHashMap<>();
  private final Map<String, TripIndex> byMap = new HashMap<>();
  private int oneOffCount;

  Trips(Ledger ledger, Ledger.Contents contents, Function<String, @Nullable LiveMap> maps) {
    this.ledger = ledger;
    this.maps = maps;
    targets = new Targets(ledger);
    contents.under(REQUESTS).forEach((ticket, request) -> restore(ticket, request, contents));
    targets.restore(contents);
  }

  private void restore(String ticket, byte[] request, Ledger.Contents contents) {
    var trip =
        new Trip(
            Long.parseLong(ticket),
            Wish.of(REQUEST_CODEC.decode(request)),
            PROGRESS_CODEC.decode(requireNonNull(contents.get(PROGRESS + ticket))));
    if (trip.isChase()) {
      targets.add(trip, null);
    }
    enter(trip);
    byte[] route = contents.get(ROUTES + ticket);
    if (route != null) {
      trip.restoreRoute(route);
      LiveMap live = requireNonNull(maps.apply(trip.wish.map()));
      indexOf(trip).addRoute(trip, requireNonNull(trip.route(live.layout())), live.layout());
    }
    indexOf(trip).update(trip, true);
  }

  @Nullable Trip get(long ticket) {
    return byTicket.get(ticket);
  }

  int size() {
    return byTicket.size();
  }

  int oneOffCount() {
    return oneOffCount;
  }

  /** In ticket order. */
  List<Trip> all() {
    return byTicket.values().stream().sorted(Trip.BY_TICKET).toList();
  }

  /** Null if the map has no open request. */
  @Nullable TripIndex on(String map) {
    return byMap.get(map);
  }

  /** Keeps a request that is not done, if it is not kept yet. */
  void keep(Trip trip) {
    if (!byTicket.containsKey(trip.ticket)) {
      ledger.put(REQUESTS + trip.ticket, REQUEST_CODEC.encode(trip.request()));
      enter(trip);
    }
  }

  private void enter(Trip trip) {
    byTicket.put(trip.ticket, trip);
    byMap.computeIfAbsent(trip.wish.map(), map -> new TripIndex()).add(trip);
    schedule.add(trip);
    oneOffCount += trip.follows() ? 0 : 1;
  }

  /**
   * Stores a kept request's progress.
   *
   * @param onlyAdvanced whether nothing happened to it but moving on along its route
   */
  void save(Trip trip, boolean onlyAdvanced) {
    ledger.put(PROGRESS + trip.ticket, PROGRESS_CODEC.encode(trip.progress));
    indexOf(trip).update(trip, !onlyAdvanced);
  }

  void setRoute(Trip trip, @Nullable Route route, @Nullable TableKey key) {
    boolean hadOne = trip.storedRoute() != null;
    indexOf(trip).removeRoute(trip);
    trip.setRoute(route, key);
    if (route != null) {
      ledger.put(ROUTES + trip.ticket, requireNonNull(trip.storedRoute()));
      indexOf(trip).addRoute(trip, route, requireNonNull(maps.apply(trip.wish.map())).layout());
    } else if (hadOne) {
      ledger.delete(ROUTES + trip.ticket);
    }
  }

  /** Notes why a request is owed a look, or with {@code OTHER}, that it no longer is. */
  void setOwed(Trip trip, Cause cause, @Nullable String change) {
    trip.progress.setOwed(cause);
    trip.progress.setOwedChange(change);
    schedule.setOwed(trip, trip.isOwed());
    save(trip, true);
  }

  /** Forgets a request, whether or not it was kept. */
  void remove(Trip trip) {
    if (trip.isChase()) {
      targets.remove(trip);
    }
    if (byTicket.containsKey(trip.ticket)) {
      setRoute(trip, null, null);
      ledger.delete(REQUESTS + trip.ticket);
      ledger.delete(PROGRESS + trip.ticket);
      byTicket.remove(trip.ticket);
      schedule.remove(trip);
      oneOffCount -= trip.follows() ? 0 : 1;
      if (indexOf(trip).remove(trip)) {
        byMap.remove(trip.wish.map());
      }
    }
  }

  private TripIndex indexOf(Trip trip) {
    return requireNonNull(byMap.get(trip.wish.map()));
  }

  @Override
  public int count(TableKey key) {
    TripIndex index = byMap.get(key.map());
    return index == null ? 0 : index.followers(key).size();
  }

  @Override
  public void onEvicted(TableKey key) {
    TripIndex index = byMap.get(key.map());
    if (index != null) {
      index.followers(key).forEach(trip -> index.update(trip, true));
    }
  }
}
