package dev.wayfield.engine.trips;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The queues in which trips wait: for their deadline, for a map version, or to be evaluated. */
final class TripSchedule {
  /**
   * A position extends a deadline without touching this. A trip is requeued when it comes first.
   */
  private final NavigableSet<TrackedTrip> byDeadline = queue(trip -> trip.queuedDeadline);

  private final NavigableSet<TrackedTrip> byVersion =
      queue(trip -> trip.request().getMinMapVersion());

  /** The longest waiting comes first, so a stream of changes cannot starve a trip. */
  private final NavigableSet<TrackedTrip> pending = queue(TrackedTrip::pendingTurn);

  /** Caches the head of {@link #byDeadline}, which is asked for after every entry. */
  private @Nullable TrackedTrip firstByDeadline;

  private static NavigableSet<TrackedTrip> queue(ToLongFunction<TrackedTrip> priority) {
    return new TreeSet<>(Comparator.comparingLong(priority).thenComparing(TrackedTrip.BY_TICKET));
  }

  void add(TrackedTrip trip) {
    queueByDeadline(trip);
    if (trip.isPending()) {
      pending.add(trip);
    } else if (!trip.isUnderWay()) {
      byVersion.add(trip);
    }
  }

  void remove(TrackedTrip trip) {
    firstByDeadline = null;
    byDeadline.remove(trip);
    byVersion.remove(trip);
    pending.remove(trip);
  }

  /** The turn to defer a trip with: the last, unless it is pending already. */
  long turnFor(TrackedTrip trip) {
    if (trip.isPending()) {
      return trip.pendingTurn();
    }
    return pending.isEmpty() ? 1 : pending.last().pendingTurn() + 1;
  }

  void addPending(TrackedTrip trip) {
    pending.add(trip);
  }

  /** Call it while the trip still has its turn. */
  void removePending(TrackedTrip trip) {
    pending.remove(trip);
  }

  boolean hasPending() {
    return !pending.isEmpty();
  }

  TrackedTrip firstPending() {
    return pending.first();
  }

  /** The trip whose deadline comes first; null if there are no trips. */
  @Nullable TrackedTrip firstToExpire() {
    while (!byDeadline.isEmpty()) {
      TrackedTrip first = firstByDeadline == null ? byDeadline.first() : firstByDeadline;
      if (first.queuedDeadline == first.deadline()) {
        firstByDeadline = first;
        return first;
      }
      byDeadline.remove(first);
      queueByDeadline(first);
    }
    return null;
  }

  /** Takes out the trips that waited for this version or an earlier one. */
  List<TrackedTrip> release(long version) {
    List<TrackedTrip> released = new ArrayList<>();
    while (!byVersion.isEmpty() && byVersion.first().request().getMinMapVersion() <= version) {
      released.add(byVersion.pollFirst());
    }
    return released;
  }

  private void queueByDeadline(TrackedTrip trip) {
    trip.queuedDeadline = trip.deadline();
    byDeadline.add(trip);
    firstByDeadline = null;
  }
}
