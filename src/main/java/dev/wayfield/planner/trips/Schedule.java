package dev.wayfield.planner.trips;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What each request waits for: its deadline, a map version, or a look that it is still owed. */
final class Schedule {
  /** A position puts a deadline off without touching this; it is requeued when it comes first. */
  private final NavigableSet<Trip> byDeadline =
      new TreeSet<>(
          Comparator.comparingLong((Trip trip) -> trip.queuedDeadline)
              .thenComparing(Trip.BY_TICKET));

  private final NavigableSet<Trip> byVersion =
      new TreeSet<>(
          Comparator.comparingLong((Trip trip) -> trip.request().getMinMapVersion())
              .thenComparing(Trip.BY_TICKET));

  /** The longest waiting comes first, so a stream of changes cannot starve a trip. */
  private final NavigableSet<Trip> owed =
      new TreeSet<>(
          Comparator.comparingLong((Trip trip) -> trip.progress.getPendingTurn())
              .thenComparing(Trip.BY_TICKET));

  /** The first by deadline, if known. It is asked for with every entry. */
  private @Nullable Trip first;

  void add(Trip trip) {
    trip.queuedDeadline = trip.progress.getDeadline();
    first = null;
    byDeadline.add(trip);
    if (trip.isOwed()) {
      owed.add(trip);
    } else if (!trip.isUnderWay()) {
      byVersion.add(trip);
    }
  }

  void remove(Trip trip) {
    first = null;
    byDeadline.remove(trip);
    byVersion.remove(trip);
    owed.remove(trip);
  }

  void setOwed(Trip trip, boolean isOwed) {
    if (!isOwed) {
      owed.remove(trip);
      trip.progress.setPendingTurn(0);
    } else if (!owed.contains(trip)) {
      trip.progress.setPendingTurn(owed.isEmpty() ? 1 : owed.last().progress.getPendingTurn() + 1);
      owed.add(trip);
    }
  }

  @Nullable Trip firstOwed() {
    return owed.isEmpty() ? null : owed.first();
  }

  /** The request whose deadline comes first. */
  @Nullable Trip firstToExpire() {
    while (!byDeadline.isEmpty()) {
      first = first == null ? byDeadline.first() : first;
      if (first.queuedDeadline == first.progress.getDeadline()) {
        return first;
      }
      byDeadline.remove(first);
      first.queuedDeadline = first.progress.getDeadline();
      byDeadline.add(first);
      first = null;
    }
    return null;
  }

  /** Takes out the requests that waited for this version or an earlier one. */
  List<Trip> release(long version) {
    List<Trip> released = new ArrayList<>();
    while (!byVersion.isEmpty() && byVersion.first().request().getMinMapVersion() <= version) {
      released.add(byVersion.pollFirst());
    }
    return released;
  }
}
