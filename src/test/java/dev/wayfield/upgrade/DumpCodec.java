package dev.wayfield.upgrade;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalSerde;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.upgrade.ClusterDump.Message;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** Reads and writes the records of a {@link ClusterDump}, whose schemas stand in for a registry. */
final class DumpCodec {
  private static final int SCHEMA_ID_BYTES = 5;

  private static final String TOPIC = "a dumped topic";

  /** The service's own topics need no registry, so this one is never asked. */
  private static final Cluster NO_CLUSTER =
      Cluster.at("kafka.invalid:9092", "http://registry.invalid");

  private final ClusterDump dump;

  DumpCodec(ClusterDump dump) {
    this.dump = dump;
  }

  <T extends EventRecord> T read(T prototype, byte[] value) {
    return new AvroCodec<>(prototype, dump.writerSchema(value))
        .decodeUntrusted(value, SCHEMA_ID_BYTES);
  }

  <T extends EventRecord> T read(T prototype, Message message) {
    if (!isInternal(prototype)) {
      return read(prototype, message.value());
    }
    var headers = new RecordHeaders();
    message.headers().forEach(headers::add);
    return internalSerde(prototype).deserializer().deserialize(TOPIC, headers, message.value());
  }

  Message message(long offset, @Nullable String key, EventRecord event) {
    if (!isInternal(event)) {
      return new Message(offset, key, write(event), Map.of());
    }
    var headers = new RecordHeaders();
    byte[] value = internalSerde(event).serializer().serialize(TOPIC, headers, event);
    return Message.of(offset, key, value, headers);
  }

  private static boolean isInternal(EventRecord event) {
    return event.getClass().getPackage() == JournalEntry.class.getPackage();
  }

  @SuppressWarnings("unchecked") // The class is that of the prototype.
  private static <T extends EventRecord> Serde<T> internalSerde(T prototype) {
    return new InternalSerde<>(prototype, NO_CLUSTER.serde((Class<T>) prototype.getClass()));
  }

  private byte[] write(EventRecord event) {
    byte[] body = new AvroCodec<>(event).encode(event);
    return ByteBuffer.allocate(SCHEMA_ID_BYTES + body.length)
        .put((byte) 0)
        .putInt(register(event.getSchema()))
        .put(body)
        .array();
  }

  private int register(Schema schema) {
    for (Map.Entry<Integer, String> known : dump.schemas().entrySet()) {
      if (new Schema.Parser().parse(known.getValue()).equals(schema)) {
        return known.getKey();
      }
    }
    int id = dump.schemas().size() + 1;
    dump.schemas().put(id, schema.toString());
    return id;
  }
}
