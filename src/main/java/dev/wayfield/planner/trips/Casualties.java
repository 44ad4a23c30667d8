package dev.wayfield.planner.trips;

import dev.wayfield.events.Cause;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.planner.routing.TableCache;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ends the requests that an entry was for, when the entry cannot be applied. It searches nothing
 * and uses no table, so it does not meet the fault again.
 */
record Casualties(Trips trips, TableCache tables, Guide guide, String message) {
  void fail(JournalEntry entry, @Nullable MapChange change, long handledVersion) {
    Object body = entry.getBody();
    if (body instanceof Asked asked) {
      guide.refuse(asked.getRequest(), Status.FAILED, message);
    } else if (body instanceof Moved moved) {
      fail(trips.get(moved.getTicket()), Cause.POSITION, null);
    } else if (body instanceof Ended ended) {
      fail(trips.get(ended.getTicket()), Cause.REQUEST, null);
    } else if (body instanceof TargetMoved moved) {
      trips.all().stream()
          .filter(trip -> trip.wish.map().equals(moved.getMap()))
          .filter(trip -> moved.getPosition().getAgent().equals(trip.request().getChase()))
          .forEach(trip -> fail(trip, Cause.TARGET_MOVED, null));
    } else if (body instanceof Tick tick) {
      long inputTime = Objects.requireNonNullElse(tick.getInputTime(), entry.getTime());
      // All that is due must go, or the planner would ask for the same tick without end.
      trips.all().stream()
          .filter(trip -> trip.isOwed() || trip.progress.getDeadline() <= inputTime)
          .forEach(trip -> fail(trip, Cause.TIMER, null));
    } else if (change != null) {
      tables.onReplaced(change.getMap());
      trips.all().stream()
          .filter(trip -> trip.isUnderWay() && trip.wish.map().equals(change.getMap()))
          .forEach(trip -> fail(trip, Cause.MAP_CHANGE, change.getId()));
    }
    trips
        .schedule
        .release(handledVersion)
        .forEach(trip -> trips.setOwed(trip, Cause.REQUEST, null));
  }

  private void fail(@Nullable Trip trip, Cause cause, @Nullable String change) {
    if (trip != null) {
      guide.end(trip, Status.FAILED, message, cause, change);
    }
  }
}
