package dev.wayfield.engine.router;

import dev.wayfield.events.Status;

/** Why a request gets no route, or only a partial one: the status and the message to answer. */
public record Refusal(Status status, String message) implements RouteResult {
  public static Refusal invalid(String message) {
    return new Refusal(Status.INVALID, message);
  }
}
