package dev.wayfield.registry;

import org.apache.kafka.common.errors.SerializationException;

/** The record itself is at fault, so reading it again cannot help. */
public final class UnreadableRecordException extends SerializationException {
  private static final long serialVersionUID = 1;

  UnreadableRecordException(String message) {
    super(message);
  }

  UnreadableRecordException(String message, Throwable cause) {
    super(message, cause);
  }
}
