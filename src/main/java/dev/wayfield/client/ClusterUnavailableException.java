package dev.wayfield.client;

import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Kafka, the registry or the service is out of reach. The message says which, in one sentence. */
public final class ClusterUnavailableException extends KafkaException {
  private static final long serialVersionUID = 1;

  public ClusterUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
