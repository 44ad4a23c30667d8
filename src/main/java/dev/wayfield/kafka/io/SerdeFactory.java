package dev.wayfield.kafka.io;

import dev.wayfield.events.EventRecord;
import org.apache.kafka.common.serialization.Serde;

/** Gives the serde for the values of each type of event. */
public interface SerdeFactory {
  <T extends EventRecord> Serde<T> forType(Class<T> type);
}
