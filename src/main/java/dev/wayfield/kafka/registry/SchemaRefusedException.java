package dev.wayfield.kafka.registry;

import org.apache.kafka.common.errors.SerializationException;

/** The registry lacks or rejects a schema that we write with. A retry cannot help. */
public final class SchemaRefusedException extends SerializationException {
  private static final long serialVersionUID = 1;

  SchemaRefusedException(String message) {
    super(message);
  }
}
