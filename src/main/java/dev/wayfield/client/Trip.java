package dev.wayfield.client;

import dev.wayfield.events.Status;
import java.util.concurrent.CompletableFuture;

/** A standing request, which is answered for each position and each change that affects it. */
public interface Trip {
  /** The id that its answers carry as {@code request}. */
  String requestId();

  /**
   * Completes with the status that ends the trip, once the listener has had its last answer: {@code
   * ARRIVED}, {@code INVALID}, {@code FAILED}, {@code EXPIRED} or {@code CANCELLED}.
   */
  CompletableFuture<Status> ended();

  /** Ends the trip, unless it has ended or this client has since replaced it. */
  void cancel();
}
