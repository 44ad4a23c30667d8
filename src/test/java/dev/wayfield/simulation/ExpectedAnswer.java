package dev.wayfield.simulation;

import dev.wayfield.events.Status;

/**
 * A right answer to a request.
 *
 * @param spec what the route must do, or null if the answer has no route
 */
record ExpectedAnswer(Status status, RouteConstraints spec) {
  ExpectedAnswer(Status status) {
    this(status, null);
  }

  @Override
  public String toString() {
    return spec == null ? status.name() : status + " at cost " + spec.best().cost();
  }
}
