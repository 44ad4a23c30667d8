package dev.wayfield.registry;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import java.nio.ByteBuffer;
import java.util.Map;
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
 * Each schema costs one call to the registry. Safe for many threads.
 *
 * <p>Reading throws {@link UnreadableRecordException} for a bad record, and {@link
 * RegistryUnavailableException} when it cannot tell yet. Null stays null both ways.
 */
public final class AvroSerde<T extends EventRecord> implements Serde<T> {
  private static final String ID_HEADER = "__value_schema_id";

  private final RegistryClient registry;
  private final T prototype;
  private final AvroCodec<T> ownCodec;
  private final Map<String, SchemaId.Serial> idByTopic = new ConcurrentHashMap<>();
  private final Map<SchemaId, AvroCodec<T>> codecByWriter = new ConcurrentHashMap<>();

  public AvroSerde(RegistryClient registry, Class<T> type) {
    this.registry = registry;
    try {
      prototype = type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(type + " is not a generated record", e);
    }
    ownCodec = new AvroCodec<>(prototype);
  }

  /** Settles the topic's schema id now, which otherwise the first write does. */
  public void register(String topic) {
    idFor(topic);
  }

  /** What {@link #register} would meet. It changes nothing. */
  public RegistryClient.Standing standing(String topic) {
    return registry.standing(subject(topic), PlainSchema.of(prototype.getSchema()));
  }

  @Override
  public Serializer<T> serializer() {
    return this::write;
  }

  @Override
  public Deserializer<T> deserializer() {
    return new Deserializer<>() {
      @Override
      public @Nullable T deserialize(@Nullable String topic, byte @Nullable [] value) {
        return deserialize(topic, null, value);
      }

      @Override
      public @Nullable T deserialize(
          @Nullable String topic, @Nullable Headers headers, byte @Nullable [] value) {
        Header idHeader = headers == null ? null : headers.lastHeader(ID_HEADER);
        return value == null ? null : read(topic, idHeader, value);
      }
    };
  }

  private byte @Nullable [] write(String topic, @Nullable T record) {
    return record == null ? null : idFor(topic).prefixTo(ownCodec.encode(record));
  }

  private SchemaId.Serial idFor(String topic) {
    SchemaId.Serial id = idByTopic.get(topic);
    if (id == null) {
      Schema plain = PlainSchema.of(prototype.getSchema());
      id = new SchemaId.Serial(registry.idForWriting(subject(topic), plain));
      idByTopic.put(topic, id);
      codecByWriter.putIfAbsent(id, ownCodec);
    }
    return id;
  }

  private T read(@Nullable String topic, @Nullable Header idHeader, byte[] value) {
    ByteBuffer body = ByteBuffer.wrap(value);
    byte[] headerValue = idHeader == null ? null : idHeader.value();
    SchemaId id = SchemaId.read(headerValue == null ? body : ByteBuffer.wrap(headerValue));
    AvroCodec<T> codec = codecFor(id, topic);
    try {
      return codec.decodeUntrusted(value, body.position());
    } catch (RuntimeException | StackOverflowError e) {
      // Only the bytes and their schema take part here. A recursive one can nest without end.
      String cause = e instanceof StackOverflowError ? "it is nested too deeply" : e.getMessage();
      throw new UnreadableRecordException(
          "the value cannot be read as a " + typeName() + " with " + id + ": " + cause, e);
    }
  }

  // Not computeIfAbsent, which would hold a lock through the call to the registry.
  private AvroCodec<T> codecFor(SchemaId id, @Nullable String topic) {
    AvroCodec<T> codec = codecByWriter.get(id);
    if (codec == null) {
      Schema writer = registry.schema(id, topic == null ? null : subject(topic));
      // Avro would read any record whose fields happen to fit.
      if (writer.getType() != Schema.Type.RECORD || !writer.getName().equals(typeName())) {
        throw new UnreadableRecordException(
            id + " describes a " + writer.getName() + ", but this topic takes a " + typeName());
      }
      codec = new AvroCodec<>(prototype, writer);
      codecByWriter.put(id, codec);
    }
    return codec;
  }

  private String typeName() {
    return prototype.getSchema().getName();
  }

  /** The subject that holds the schemas of a topic's values. */
  public static String subject(String topic) {
    return topic + "-value";
  }
}
