package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Cause;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.planner.journal.Limit;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.store.Ledger;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All open requests, kept in step with their stored form and their indexes. A request with its
 * route is stored apart from its progress, so that a position writes only that, which is small.
 */
final class Trips implements TableCache.Followers {
  private static final String TRIPS = "t/";
  private static final String PROGRESS = "p/";
  private static final VersionedCodec<StoredProgress> PROGRESS_CODEC =
      new VersionedCodec<>(new StoredProgress());

  final Schedule schedule = new Schedule();
  final Targets targets;

  private final Ledger ledger;
  private final Function<String, @Nullable LiveMap> maps;
  private final Long2ObjectOpenHashMap<Trip> byTicket = new Long2ObjectOpenHashMap<>();
  private final Map<String, TripIndex> byMap = new HashMap<>();
  private final SharedWishes wishes = new SharedWishes();
  private int oneOffCount;
  private long bytes;

  Trips(Ledger ledger, Ledger.Contents contents, Function<String, @Nullable LiveMap> maps) {
    this.ledger = ledger;
    this.maps = maps;
    targets = new Targets(ledger);
    contents.sharedUnder(TRIPS).forEach((ticket, stored) -> restore(ticket, stored, contents));
    targets.restore(contents);
  }

  private void restore(String ticket, byte[] stored, Ledger.Contents contents) {
    Trip trip =
        Trip.restore(
            Long.parseLong(ticket, Character.MAX_RADIX),
            StoredTrip.upgrade(stored),
            requireNonNull(contents.get(PROGRESS + ticket, PROGRESS_CODEC)));
    if (trip.isChase()) {
      targets.add(trip, null);
    }
    enter(trip);
    // With no room for its map, the trip fails when it is next evaluated.
    if (trip.hasRoute() && maps.apply(trip.wish.map()) != null) {
      Layout layout = layoutOf(trip);
      indexOf(trip).addRoute(trip, requireNonNull(trip.route(layout)), layout);
    }
    indexOf(trip).update(trip, true);
    count(trip);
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

  /** What all open requests count toward {@link Limit#OPEN_REQUEST_BYTES}. */
  long bytes() {
    return bytes;
  }

  private void count(Trip trip) {
    bytes -= trip.countedBytes;
    trip.countedBytes = trip.estimateBytes();
    bytes += trip.countedBytes;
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
      byte[] request = StoredTrip.REQUESTS.encode(Label.NOBODY.on(trip.request()));
      store(trip, StoredTrip.of(trip.label(), request), null);
      enter(trip);
    }
  }

  private void store(Trip trip, byte[] stored, @Nullable TableKey key) {
    trip.setStored(stored, key);
    ledger.share(key(TRIPS, trip), stored);
  }

  private void enter(Trip trip) {
    trip.wish = wishes.share(trip.wish);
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
    ledger.put(key(PROGRESS, trip), PROGRESS_CODEC.encode(trip.progress));
    indexOf(trip).update(trip, !onlyAdvanced);
    count(trip);
  }

  void setRoute(Trip trip, @Nullable Route route, @Nullable TableKey key) {
    if (route == null && !trip.hasRoute()) {
      return;
    }
    indexOf(trip).removeRoute(trip);
    if (route == null) {
      store(trip, StoredTrip.withoutRoute(trip.stored()), null);
    } else {
      Layout layout = layoutOf(trip);
      store(trip, StoredTrip.withRoute(trip.stored(), route, key, layout), key);
      indexOf(trip).addRoute(trip, route, layout);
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
      indexOf(trip).removeRoute(trip);
      ledger.delete(key(TRIPS, trip));
      ledger.delete(key(PROGRESS, trip));
      byTicket.remove(trip.ticket);
      schedule.remove(trip);
      oneOffCount -= trip.follows() ? 0 : 1;
      bytes -= trip.countedBytes;
      if (indexOf(trip).remove(trip)) {
        byMap.remove(trip.wish.map());
      }
    }
  }

  /** Short, since the store holds every key in memory. */
  private static String key(String prefix, Trip trip) {
    return prefix + Long.toString(trip.ticket, Character.MAX_RADIX);
  }

  private Layout layoutOf(Trip trip) {
    return requireNonNull(maps.apply(trip.wish.map())).layout();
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
