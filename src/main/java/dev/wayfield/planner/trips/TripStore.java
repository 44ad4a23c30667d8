package dev.wayfield.planner.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.planner.routing.Route;
import dev.wayfield.planner.routing.TableKey;
import dev.wayfield.planner.routing.Wish;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.Packer;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes trips to the planner's store, and reads them back. A trip has two values: its request with
 * its route, and its progress. A position then rewrites only the progress, which is small.
 */
final class TripStore {
  private static final String TRIPS = "t/";
  private static final String PROGRESS = "p/";
  private static final VersionedCodec<StoredProgress> PROGRESS_CODEC =
      new VersionedCodec<>(new StoredProgress());

  private final Ledger store;
  private final RequestInterner requests = new RequestInterner();

  TripStore(Ledger store) {
    this.store = store;
  }

  void load(Ledger.Contents contents, Consumer<Trip> restored) {
    for (Map.Entry<String, byte[]> entry : contents.sharedUnder(TRIPS).entrySet()) {
      long ticket = Long.parseLong(entry.getKey(), Character.MAX_RADIX);
      byte[] stored = StoredTrip.upgrade(entry.getValue());
      byte[] request = StoredTrip.request(stored);
      Wish validated = requests.intern(request, () -> StoredTrip.decode(request));
      StoredProgress progress = contents.get(PROGRESS + entry.getKey(), PROGRESS_CODEC);
      restored.accept(new Trip(ticket, validated, stored, requireNonNull(progress)));
    }
  }

  void putWithoutRoute(Trip trip) {
    put(trip, labelAndRequest(trip), null);
  }

  void putWithRoute(Trip trip, Route route, @Nullable TableKey key, Layout layout) {
    Packer out = labelAndRequest(trip);
    StoredTrip.appendRoute(out, route, key, layout);
    put(trip, out, key);
  }

  void putProgress(Trip trip) {
    store.put(key(PROGRESS, trip), PROGRESS_CODEC.encode(trip.storedProgress()));
  }

  void delete(Trip trip) {
    store.delete(key(TRIPS, trip));
    store.delete(key(PROGRESS, trip));
  }

  /** A request is encoded once, when its trip is first stored. From then on it is shared. */
  private Packer labelAndRequest(Trip trip) {
    if (trip.isStored()) {
      return StoredTrip.beginFrom(trip.stored());
    }
    Label label = trip.label();
    RouteRequest anonymous = Label.NONE.applyTo(trip.request());
    byte[] encoded = StoredTrip.encode(anonymous);
    trip.shareRequest(requests.intern(encoded, () -> anonymous));
    return StoredTrip.begin(label, encoded);
  }

  private void put(Trip trip, Packer value, @Nullable TableKey key) {
    trip.setStored(value.toBytes(), key);
    store.share(key(TRIPS, trip), trip.stored());
  }

  /** Short, since the store holds every key in memory. */
  private static String key(String prefix, Trip trip) {
    return prefix + Long.toString(trip.ticket, Character.MAX_RADIX);
  }
}
