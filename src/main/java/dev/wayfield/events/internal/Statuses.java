package dev.wayfield.events.internal;

import dev.wayfield.events.Status;

/** What the status of an answer means to whoever reads it. */
public final class Statuses {
  private Statuses() {}

  /**
   * Whether a trip gets no answer after one with this status. A chase goes on when it has arrived.
   */
  public static boolean endsTrip(Status status, boolean isChase) {
    return switch (status) {
      case INVALID, FAILED, EXPIRED, CANCELLED -> true;
      case ARRIVED -> !isChase;
      default -> false;
    };
  }
}
