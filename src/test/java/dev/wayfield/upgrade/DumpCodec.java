package dev.wayfield.upgrade;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.upgrade.ClusterDump.Message;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads and writes the records of a {@link ClusterDump}, whose schemas stand in for a registry. */
final class DumpCodec {
  private static final int SCHEMA_ID_BYTES = 5;

  private final ClusterDump dump;

  DumpCodec(ClusterDump dump) {
    this.dump = dump;
  }

  <T extends EventRecord> T read(T prototype, byte[] value) {
    return new AvroCodec<>(prototype, dump.writerSchema(value))
        .decodeUntrusted(value, SCHEMA_ID_BYTES);
  }

  <T extends EventRecord> T read(T prototype, Message message) {
    return read(prototype, message.value());
  }

  Message message(long offset, @Nullable String key, EventRecord event) {
    return new Message(offset, key, write(event), Map.of());
  }

  byte[] write(EventRecord event) {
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
