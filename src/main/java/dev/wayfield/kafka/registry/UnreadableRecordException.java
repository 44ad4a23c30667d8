package dev.wayfield.kafka.registry;

import org.apache.kafka.common.errors.SerializationException;

/** The record is at fault, and not the connection to the registry. */
public class UnreadableRecordException extends SerializationException {
  private static final long serialVersionUID = 1;

  UnreadableRecordException(String message) {
    super(message);
  }

  UnreadableRecordException(String message, Throwable cause) {
    super(message, cause);
  }
}
