package dev.wayfield.client;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.RecordMetadata;

/** A request that awaits its last answer on each topic that it asked for. */
final class OpenRequest {
  private final RouteRequest request;
  private final Consumer<EventRecord> recipient;
  private final CompletableFuture<Status> ended = new CompletableFuture<>();
  private final CompletableFuture<RecordMetadata> written = new CompletableFuture<>();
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

  void writtenAt(RecordMetadata place) {
    written.complete(place);
  }

  /** Fails if the letter is this request. It may come before Kafka's acknowledgement. */
  void deliver(DeadLetter letter) {
    var unused =
        written.thenAcceptAsync(
            place -> {
              if (place.topic().equals(letter.getTopic())
                  && place.partition() == letter.getPartition()
                  && place.offset() == letter.getOffset()) {
                ended.completeExceptionally(
                    new IllegalArgumentException(
                        "The request became a dead letter: " + letter.getReason()));
              }
            });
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
    // The two topics have no order between them, so the end on one says nothing of the other.
    if (!stepsDue && !pathsDue) {
      ended.complete(status);
    }
  }

  private boolean isLast(Status status) {
    return switch (status) {
      case INVALID, FAILED, EXPIRED, CANCELLED -> true;
      case ARRIVED -> !request.getFollow() || request.getChase() == null;
      default -> !request.getFollow();
    };
  }
}
