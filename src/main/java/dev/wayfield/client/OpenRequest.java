package dev.wayfield.client;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Statuses;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A request that awaits its last answer on each topic that it asked for. */
final class OpenRequest {
  private final RouteRequest request;
  private final Consumer<EventRecord> recipient;
  private final CompletableFuture<Status> ended = new CompletableFuture<>();
  private final SentRecord sent = new SentRecord("request", ended);
  private boolean stepsDue;
  private boolean pathsDue;

  OpenRequest(RouteRequest request, Consumer<EventRecord> recipient) {
    this.request = request;
    this.recipient = recipient;
    stepsDue = request.getAnswer() != AnswerKind.FULL_PATH;
    pathsDue = request.getAnswer() != AnswerKind.NEXT_STEP;
  }

  RouteRequest request() {
    return request;
  }

  CompletableFuture<Status> ended() {
    return ended;
  }

  SentRecord sent() {
    return sent;
  }

  void deliver(NextStep step) {
    stepsDue &= !isLast(step.getStatus());
    deliver(step, step.getStatus());
  }

  void deliver(FullPath path) {
    pathsDue &= !isLast(path.getStatus());
    deliver(path, path.getStatus());
  }

  private void deliver(EventRecord answer, Status status) {
    recipient.accept(answer);
    // The two topics are read in no fixed order, so the last answer must come on each.
    if (!stepsDue && !pathsDue) {
      ended.complete(status);
    }
  }

  private boolean isLast(Status status) {
    return !request.getFollow() || Statuses.endsTrip(status, request.getChase() != null);
  }
}
