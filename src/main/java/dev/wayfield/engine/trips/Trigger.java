package dev.wayfield.engine.trips;

import dev.wayfield.events.Cause;
import org.jspecify.annotations.Nullable;

/**
 * Why a trip is evaluated. Its answer repeats this.
 *
 * @param changeId the id of the map change, if that is the cause and has one
 */
record Trigger(Cause cause, @Nullable String changeId) {
  static final Trigger REQUEST = new Trigger(Cause.REQUEST, null);
  static final Trigger TRAFFIC = new Trigger(Cause.TRAFFIC, null);
  static final Trigger POSITION = new Trigger(Cause.POSITION, null);
  static final Trigger TARGET_MOVED = new Trigger(Cause.TARGET_MOVED, null);
  static final Trigger TIMER = new Trigger(Cause.TIMER, null);

  static Trigger mapChange(@Nullable String id) {
    return new Trigger(Cause.MAP_CHANGE, id);
  }
}
