package dev.wayfield.client;

import dev.wayfield.events.DeadLetter;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * Matches dead letters to a record that this client sent, and fails the future that waits for its
 * answer.
 */
final class SentRecord {
  private final CompletableFuture<RecordMetadata> acknowledged = new CompletableFuture<>();
  private final CompletableFuture<?> answer;
  private final String noun;

  SentRecord(String noun, CompletableFuture<?> answer) {
    this.noun = noun;
    this.answer = answer;
  }

  void onAcknowledged(RecordMetadata metadata) {
    acknowledged.complete(metadata);
  }

  /** The letter may come before Kafka's acknowledgement, so the comparison waits for that. */
  void onDeadLetter(DeadLetter letter) {
    var unused =
        acknowledged.thenAcceptAsync(
            metadata -> {
              if (metadata.topic().equals(letter.getTopic())
                  && metadata.partition() == letter.getPartition()
                  && metadata.offset() == letter.getOffset()) {
                answer.completeExceptionally(
                    new IllegalArgumentException(
                        "The " + noun + " became a dead letter: " + letter.getReason()));
              }
            });
  }
}
