package dev.wayfield.kafka.registry;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.NewerFieldCheck;
import dev.wayfield.events.internal.RequiredFields;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Values of one event type in Confluent's wire format, under the subject {@code <topic>-value}.
 * Each schema costs one call to the registry. Thread-safe.
 *
 * <p>Reading throws {@link UnreadableRecordException} for a bad record, and {@link
 * RegistryUnavailableException} when it cannot tell yet. Null is written and read as null.
 */
public final class AvroSerde<T extends EventRecord> implements Serde<T> {
  private static final String ID_HEADER = "__value_schema_id";

  private final RegistryClient registry;
  private final T prototype;
  private final AvroCodec<T> ownCodec;
  private final Map<String, SchemaId.Serial> idByTopic = new ConcurrentHashMap<>();
  private final Map<SchemaId, Resolution<T>> byWriter = new ConcurrentHashMap<>();

  /** How to read what one writer's schema wrote. */
  private record Resolution<T extends EventRecord>(
      AvroCodec<T> codec, NewerFieldCheck newerFields) {}

  public AvroSerde(RegistryClient registry, Class<T> type) {
    this.registry = registry;
    try {
      prototype = type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(type + " is not a generated record", e);
    }
    ownCodec = new AvroCodec<>(prototype);
  }

  /** Registers or looks up the topic's schema now, and not at the first write. */
  public void register(String topic) {
    idFor(topic);
  }

  /** A dry run of {@link #register}. */
  public RegistryClient.SchemaStatus schemaStatus(String topic) {
    return registry.schemaStatus(subject(topic), PlainSchema.of(prototype.getSchema()));
  }

  @Override
  public Serializer<T> serializer() {
    return this::write;
  }

  /** Drops the fields that this release lacks, so a client can read a newer service's answers. */
  @Override
  public Deserializer<T> deserializer() {
    return deserializer(false);
  }

  /** For the service's input. It refuses a record that sets a field of a later release. */
  public Deserializer<T> strictDeserializer() {
    return deserializer(true);
  }

  private Deserializer<T> deserializer(boolean strict) {
    return new Deserializer<>() {
      @Override
      public @Nullable T deserialize(@Nullable String topic, byte @Nullable [] value) {
        return deserialize(topic, null, value);
      }

      @Override
      public @Nullable T deserialize(
          @Nullable String topic, @Nullable Headers headers, byte @Nullable [] value) {
        Header idHeader = headers == null ? null : headers.lastHeader(ID_HEADER);
        return value == null ? null : read(topic, idHeader, value, strict);
      }
    };
  }

  private byte @Nullable [] write(String topic, @Nullable T record) {
    if (record == null) {
      return null;
    }
    byte[] body;
    try {
      body = ownCodec.encode(record);
    } catch (RuntimeException unnamed) {
      // Only now, so that a good record is not walked twice.
      RequiredFields.check(record);
      throw unnamed;
    }
    return idFor(topic).prefixTo(body);
  }

  private SchemaId.Serial idFor(String topic) {
    SchemaId.Serial id = idByTopic.get(topic);
    if (id == null) {
      Schema plain = PlainSchema.of(prototype.getSchema());
      id = new SchemaId.Serial(registry.idForWriting(subject(topic), plain));
      idByTopic.put(topic, id);
      byWriter.putIfAbsent(id, new Resolution<>(ownCodec, new NewerFieldCheck(plain, plain)));
    }
    return id;
  }

  private T read(@Nullable String topic, @Nullable Header idHeader, byte[] value, boolean strict) {
    ByteBuffer body = ByteBuffer.wrap(value);
    byte[] headerValue = idHeader == null ? null : idHeader.value();
    SchemaId id = SchemaId.read(headerValue == null ? body : ByteBuffer.wrap(headerValue));
    Resolution<T> resolution = resolutionFor(id, topic);
    T record;
    Optional<String> newerField;
    try {
      record = resolution.codec().decodeUntrusted(value, body.position());
      newerField =
          strict
              ? resolution.newerFields().firstSetField(value, body.position())
              : Optional.empty();
    } catch (RuntimeException | StackOverflowError e) {
      // Only the bytes or their schema can be at fault here. A recursive schema can nest without
      // end.
      String cause = e instanceof StackOverflowError ? "it is nested too deeply" : e.getMessage();
      throw new UnreadableRecordException(
          "the value cannot be read as a " + typeName() + " with " + id + ": " + cause, e);
    }
    if (newerField.isPresent()) {
      throw new UnreadableRecordException(
          "the %s sets '%s', a field of a later release; upgrade the service"
              .formatted(typeName(), newerField.get()));
    }
    return record;
  }

  // Not computeIfAbsent, which would hold a lock through the call to the registry.
  private Resolution<T> resolutionFor(SchemaId id, @Nullable String topic) {
    Resolution<T> resolution = byWriter.get(id);
    if (resolution == null) {
      Schema writer = registry.schema(id, topic == null ? null : subject(topic));
      // Avro would read any record whose fields happen to fit.
      if (writer.getType() != Schema.Type.RECORD || !writer.getName().equals(typeName())) {
        throw new UnreadableRecordException(
            id + " describes a " + writer.getName() + ", but this topic takes a " + typeName());
      }
      resolution =
          new Resolution<>(
              new AvroCodec<>(prototype, writer),
              new NewerFieldCheck(writer, prototype.getSchema()));
      byWriter.put(id, resolution);
    }
    return resolution;
  }

  private String typeName() {
    return prototype.getSchema().getName();
  }

  /** The subject that holds the schemas of a topic's values. */
  public static String subject(String topic) {
    return topic + "-value";
  }
}
