package dev.wayfield.registry;

import org.apache.kafka.common.errors.SerializationException;

/** The registry gives no id for a schema that we write with. Someone must change the subject. */
public final class SchemaRefusedException extends SerializationException {
  private static final long serialVersionUID = 1;

  SchemaRefusedException(String message) {
    super(message);
  }
}
