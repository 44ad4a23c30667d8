package dev.wayfield.kafka.registry;

import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** The registry is out of reach, failing, or will not let us in. No record is to blame. */
public final class RegistryUnavailableException extends RetriableException {
  private static final long serialVersionUID = 1;

  RegistryUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
