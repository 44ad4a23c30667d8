package dev.wayfield.client;

import dev.wayfield.events.EventRecord;
import org.apache.kafka.common.serialization.Serde;

/**
 * Supplies value serdes in place of Wayfield's own, such as Confluent's {@code SpecificAvroSerde}.
 * When its registry is down, a serde should throw one of Kafka's {@code RetriableException}s: the
 * record is then tried again. Any other exception marks the record as unreadable.
 */
public interface EventSerdes {
  /** A configured serde for record values of this type, which must be thread-safe. */
  <T extends EventRecord> Serde<T> forType(Class<T> type);
}
