package dev.wayfield.streams;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.registry.AvroSerde;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** A topic and the form of its values. While the registry is away, reading and writing wait. */
final class Channel<T extends EventRecord> implements Serializer<T> {
  private final String topic;
  private final Serde<T> serde;
  private final Serializer<T> serializer;
  private final Deserializer<T> deserializer;
  private final RegistryWait registryWait;

  Channel(String topic, Serde<T> serde, RegistryWait registryWait) {
    this.topic = topic;
    this.serde = serde;
    this.serializer = serde.serializer();
    this.deserializer = serde.deserializer();
    this.registryWait = registryWait;
  }

  String topic() {
    return topic;
  }

  /** Serdes other than ours register by their own rules. */
  void registerSchema() {
    if (serde instanceof AvroSerde<T> ours) {
      ours.register(topic);
    }
  }

  /**
   * Reads a value.
   *
   * @throws Unreadable if the record is at fault
   */
  T read(Headers headers, byte @Nullable [] value) {
    if (value == null) {
      throw new Unreadable("the record has no value");
    }
    return patiently(() -> deserializer.deserialize(topic, headers, value));
  }

  private T patiently(Supplier<T> read) {
    try {
      return registryWait.outlast(read);
    } catch (RegistryWait.Stopped | NewerFormatException notTheRecordsFault) {
      throw notTheRecordsFault;
    } catch (SerializationException e) {
      throw new Unreadable(String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      throw new Unreadable("the value cannot be read: " + e);
    }
  }

  @Override
  public byte[] serialize(String topic, T value) {
    return serialize(topic, new RecordHeaders(), value);
  }

  @Override
  public byte[] serialize(String topic, Headers headers, T value) {
    return registryWait.outlast(() -> serializer.serialize(topic, headers, value));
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
