package dev.wayfield.kafka;

import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Kafka is out of reach, denies access or lacks a topic. The message is one sentence for the user.
 */
public final class KafkaUnavailableException extends KafkaException {
  private static final long serialVersionUID = 1;

  public KafkaUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static KafkaUnavailableException outOfReach(
      String address, String reason, @Nullable Throwable cause) {
    return new KafkaUnavailableException(
        "Kafka at %s is out of reach (%s); check the address and the security settings, or start one with `wayfield dev`."
            .formatted(address, reason),
        cause);
  }

  public static KafkaUnavailableException timedOut(String address, Throwable cause) {
    return outOfReach(address, "no answer within default.api.timeout.ms", cause);
  }

  public static KafkaUnavailableException noTopic(String address, String topic) {
    return new KafkaUnavailableException(
        "Kafka at %s has no topic %s; check the prefix, or start the service with `wayfield serve`."
            .formatted(address, topic),
        null);
  }
}
