package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.StoredProgress;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.routing.path.Route;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Packer;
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

  private final BufferedStore store;
  private final RequestInterner requests = new RequestInterner();

  TripStore(BufferedStore store) {
    this.store = store;
  }

  void load(BufferedStore.Snapshot snapshot, Consumer<TrackedTrip> restored) {
    for (Map.Entry<String, byte[]> entry : snapshot.sharedUnder(TRIPS).entrySet()) {
      long ticket = Long.parseLong(entry.getKey(), Character.MAX_RADIX);
      byte[] stored = StoredTrip.upgrade(entry.getValue());
      byte[] request = StoredTrip.request(stored);
      ValidatedRequest validated = requests.intern(request, () -> StoredTrip.decode(request));
      StoredProgress progress = snapshot.get(PROGRESS + entry.getKey(), PROGRESS_CODEC);
      restored.accept(new TrackedTrip(ticket, validated, stored, requireNonNull(progress)));
    }
  }

  void putWithoutRoute(TrackedTrip trip) {
    put(trip, labelAndRequest(trip), null);
  }

  void putWithRoute(TrackedTrip trip, Route route, @Nullable TableKey key, Layout layout) {
    Packer out = labelAndRequest(trip);
    StoredTrip.appendRoute(out, route, key, layout);
    put(trip, out, key);
  }

  void putProgress(TrackedTrip trip) {
    store.put(key(PROGRESS, trip), PROGRESS_CODEC.encode(trip.storedProgress()));
  }

  void delete(TrackedTrip trip) {
    store.delete(key(TRIPS, trip));
    store.delete(key(PROGRESS, trip));
  }

  /** A request is encoded once, when its trip is first stored. From then on it is shared. */
  private Packer labelAndRequest(TrackedTrip trip) {
    if (trip.isStored()) {
      return StoredTrip.beginFrom(trip.stored());
    }
    RequestLabel label = trip.label();
    RouteRequest anonymous = RequestLabel.NONE.applyTo(trip.request());
    byte[] encoded = StoredTrip.encode(anonymous);
    trip.shareRequest(requests.intern(encoded, () -> anonymous));
    return StoredTrip.begin(label, encoded);
  }

  private void put(TrackedTrip trip, Packer value, @Nullable TableKey key) {
    trip.setStored(value.toBytes(), key);
    store.share(key(TRIPS, trip), trip.stored());
  }

  /** Short, since the store holds every key in memory. */
  private static String key(String prefix, TrackedTrip trip) {
    return prefix + Long.toString(trip.ticket, Character.MAX_RADIX);
  }
}
