package dev.wayfield.streams.topology;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.kafka.registry.AvroSerde;
import dev.wayfield.kafka.registry.RegistryRetry;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.processor.api.Record;

/** A topic and the serde of its values. Reads and writes wait while the registry is down. */
public final class TopicSerde<T extends EventRecord> implements Serializer<T> {
  private final String topic;
  private final Serde<T> serde;
  private final Serializer<T> serializer;
  private final Deserializer<T> deserializer;
  private final RegistryRetry registryRetry;

  TopicSerde(String topic, Serde<T> serde, RegistryRetry registryRetry) {
    this.topic = topic;
    this.serde = serde;
    this.serializer = serde.serializer();
    this.deserializer =
        serde instanceof AvroSerde<T> ours ? ours.strictDeserializer() : serde.deserializer();
    this.registryRetry = registryRetry;
  }

  String topic() {
    return topic;
  }

  /** Does nothing for a user's own serde, which registers by its own rules. */
  void registerSchema() {
    if (serde instanceof AvroSerde<T> ours) {
      ours.register(topic);
    }
  }

  /**
   * Reads the value of a record.
   *
   * @throws Unreadable if the record is at fault
   */
  T read(Record<?, byte[]> record) {
    if (record.value() == null) {
      throw new Unreadable("the record has no value");
    }
    return read(
        record.timestamp(),
        () -> deserializer.deserialize(topic, record.headers(), record.value()));
  }

  /**
   * Reads a value that came in no record of its own, such as joined parts.
   *
   * @throws Unreadable if the bytes are at fault
   */
  T read(byte[] value) {
    return read(new Record<>("", value, System.currentTimeMillis()));
  }

  private T read(long recordTimeMs, Supplier<T> deserialize) {
    try {
      return registryRetry.call(recordTimeMs, deserialize);
    } catch (CancellationException | InterruptException stopping) {
      throw new CancellationException(
          "the service stopped while it waited for the schema registry");
    } catch (NewerFormatException notTheRecordsFault) {
      throw notTheRecordsFault;
    } catch (SerializationException e) {
      throw new Unreadable(String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      throw new Unreadable("the value cannot be read: " + e);
    }
  }

  @Override
  public byte[] serialize(String topic, T value) {
    return registryRetry.call(() -> serializer.serialize(topic, value));
  }

  @Override
  public byte[] serialize(String topic, Headers headers, T value) {
    return registryRetry.call(() -> serializer.serialize(topic, headers, value));
  }

  /** Reading the record again cannot help. The message is the reason for its dead letter. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable(String reason) {
      super(reason, null, false, false);
    }

    String reason() {
      return String.valueOf(getMessage());
    }
  }
}
