package dev.wayfield.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.kafka.registry.AvroSerde;
import java.util.Arrays;
import org.apache.avro.AvroRuntimeException;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * The values of the service's own topics: bare Avro, with the {@link StoredFormat} in a header.
 * They need no registry, so one that loses its schemas cannot cut a planner off from its journal.
 */
public final class InternalSerde<T extends EventRecord> implements Serde<T> {
  static final String FORMAT_HEADER = "wayfield.format";

  private static final byte[] CURRENT_FORMAT = String.valueOf(StoredFormat.CURRENT).getBytes(UTF_8);

  private static final int SCHEMA_ID_BYTES = 5;
  private static final int MAX_SHOWN = 20;

  private final VersionedCodec<T> codec;
  private final Serde<T> clusterSerde;

  /**
   * @param clusterSerde the cluster's serde for this type, with which format 1 wrote its records
   */
  public InternalSerde(T prototype, Serde<T> clusterSerde) {
    this.codec = new VersionedCodec<>(prototype);
    this.clusterSerde = clusterSerde;
  }

  @Override
  public Serializer<T> serializer() {
    return new Serializer<>() {
      @Override
      public byte[] serialize(String topic, T value) {
        throw new UnsupportedOperationException("the format needs a header");
      }

      @Override
      public byte[] serialize(String topic, Headers headers, T value) {
        headers.add(FORMAT_HEADER, CURRENT_FORMAT);
        return codec.encode(value);
      }
    };
  }

  @Override
  public Deserializer<T> deserializer() {
    return new Deserializer<>() {
      @Override
      public T deserialize(String topic, byte[] value) {
        throw new UnsupportedOperationException("the format needs a header");
      }

      @Override
      public T deserialize(String topic, Headers headers, byte[] value) {
        try {
          return read(topic, headers, value);
        } catch (AvroRuntimeException e) {
          throw new SerializationException(e.getMessage(), e);
        }
      }
    };
  }

  private T read(String topic, Headers headers, byte[] value) {
    Header header = headers.lastHeader(FORMAT_HEADER);
    if (header != null) {
      return codec.reading(format(topic, header.value())).decodeUntrusted(value, 0);
    }
    if (!(clusterSerde instanceof AvroSerde)) {
      return clusterSerde.deserializer().deserialize(topic, headers, value);
    }
    if (value.length < SCHEMA_ID_BYTES || value[0] != 0) {
      throw new SerializationException("it has neither a format header nor a schema id");
    }
    return codec.reading(StoredFormat.FIRST).decodeUntrusted(value, SCHEMA_ID_BYTES);
  }

  private static int format(String topic, byte @Nullable [] header) {
    if (Arrays.equals(header, CURRENT_FORMAT)) {
      return StoredFormat.CURRENT;
    }
    String text = header == null ? "none" : new String(header, UTF_8);
    int format = NumberUtils.toInt(text);
    if (!StoredFormat.isKnown(format)) {
      throw new NewerFormatException("a record on " + topic, abbreviate(text, MAX_SHOWN));
    }
    return format;
  }
}
