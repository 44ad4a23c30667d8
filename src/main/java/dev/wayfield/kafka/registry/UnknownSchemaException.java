package dev.wayfield.kafka.registry;

/** No registry node knows the record's schema. One that lags may learn it soon. */
final class UnknownSchemaException extends UnreadableRecordException {
  private static final long serialVersionUID = 1;

  private final long firstMissMs;

  UnknownSchemaException(SchemaId id, long firstMissMs) {
    super("the registry does not know " + id);
    this.firstMissMs = firstMissMs;
  }

  /** When the registry first failed to find the id, in epoch milliseconds. */
  long firstMissMs() {
    return firstMissMs;
  }
}
