package dev.wayfield.simulation;

import dev.wayfield.events.Status;

/**
 * A right answer to a request.
 *
 * @param errand what the route must do, or null if the answer has no route
 */
record Outcome(Status status, Errand errand) {
  Outcome(Status status) {
    this(status, null);
  }

  @Override
  public String toString() {
    return errand == null ? status.name() : status + " at cost " + errand.best().cost();
  }
}
