package dev.wayfield.engine.trips;

import dev.wayfield.engine.router.Refusal;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Enlisted;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.events.internal.Tick;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ends the requests that an entry concerns, when the entry cannot be applied. It searches nothing
 * and uses no table, so it does not meet the fault again.
 */
record FailureHandler(TripRepository trips, TripUpdater updater, String message) {
  /** {@code change} is the map change that the entry brought, if any. */
  void fail(JournalEntry entry, @Nullable MapChange change) {
    Object body = entry.getBody();
    if (body instanceof Asked asked) {
      updater.refuse(asked.getRequest(), new Refusal(Status.FAILED, message));
    } else if (body instanceof HandedOver handed) {
      updater.refuse(handed.getAsked().getRequest(), new Refusal(Status.FAILED, message));
    } else if (body instanceof Reported reported) {
      failAll(trip -> Long.valueOf(trip.ticket).equals(reported.getTicket()), Trigger.POSITION);
    } else if (body instanceof Enlisted enlisted) {
      failAll(trip -> trip.ticket == enlisted.getTicket(), Trigger.POSITION);
    } else if (body instanceof Moved moved) {
      failAll(trip -> trip.ticket == moved.getTicket(), Trigger.POSITION);
    } else if (body instanceof Ended ended) {
      failAll(trip -> trip.ticket == ended.getTicket(), Trigger.REQUEST);
    } else if (body instanceof TargetMoved moved) {
      String target = moved.getPosition().getAgent();
      failAll(
          trip -> trip.map().equals(moved.getMap()) && target.equals(trip.request().getChase()),
          Trigger.TARGET_MOVED);
    } else if (body instanceof Tick tick) {
      long inputTime = Objects.requireNonNullElse(tick.getInputTime(), entry.getTime());
      // All that is due must go, or the planner would ask for the same tick without end.
      failAll(trip -> trip.isPending() || trip.deadline() <= inputTime, Trigger.TIMER);
    } else if (change != null) {
      failAll(
          trip -> trip.isUnderWay() && trip.map().equals(change.getMap()),
          Trigger.mapChange(change.getId()));
    }
  }

  private void failAll(Predicate<TrackedTrip> concerned, Trigger trigger) {
    trips.all().stream()
        .filter(concerned)
        .forEach(trip -> updater.end(trip, Status.FAILED, message, trigger));
  }
}
