package dev.wayfield.planner.routing;

import dev.wayfield.events.Status;

/** Ends the work on a request that gets no route, with the status and message to answer. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final String reason;

  public Refusal(Status status, String reason) {
    // An everyday outcome, so it has no stack trace to fill in.
    super(reason, null, false, false);
    this.status = status;
    this.reason = reason;
  }

  static Refusal invalid(String reason) {
    return new Refusal(Status.INVALID, reason);
  }

  public Status status() {
    return status;
  }

  public String reason() {
    return reason;
  }
}
