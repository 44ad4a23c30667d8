package dev.wayfield.engine.trips;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Status;
import java.util.EnumMap;
import java.util.Map;

/**
 * Where a trip is in its life. Only {@link TrackedTrip} changes it. A trip that ends, in whichever
 * state, is removed.
 *
 * <pre>
 * from            by                    to
 * New, Active     onRouted, onNoRoute   Active
 * any             defer                 Pending
 * Pending         resume                the state before
 * </pre>
 */
sealed interface TripState {
  TripState NEW = new New();

  /** It has never been evaluated. It stays so while it waits for its {@code minMapVersion}. */
  record New() implements TripState {}

  /** It is up to date, and its last evaluation gave this status. */
  record Active(Status status) implements TripState {
    private static final Map<Status, Active> BY_STATUS = new EnumMap<>(Status.class);

    static {
      for (Status each : Status.values()) {
        BY_STATUS.put(each, new Active(each));
      }
    }

    /** Trips share these, so that the state takes no memory. */
    static Active of(Status status) {
      return requireNonNull(BY_STATUS.get(status));
    }
  }

  /**
   * Its evaluation did not fit in an entry's work budget, and is queued for a later entry.
   *
   * @param before the state that it goes back to then
   * @param turn its place in the queue; the lowest is served first
   */
  record Pending(TripState before, Trigger trigger, long turn) implements TripState {}
}
