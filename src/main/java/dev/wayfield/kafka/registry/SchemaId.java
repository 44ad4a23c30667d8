package dev.wayfield.kafka.registry;

import java.nio.ByteBuffer;
import java.util.UUID;

/** How a record names its writer's schema: a marker byte, then a number or a GUID. */
sealed interface SchemaId {
  /** Where the registry serves this schema. */
  String path();

  record Serial(int number) implements SchemaId {
    static final byte MARKER = 0;

    byte[] prefixTo(byte[] body) {
      return ByteBuffer.allocate(5 + body.length).put(MARKER).putInt(number).put(body).array();
    }

    @Override
    public String path() {
      return "/schemas/ids/" + number;
    }

    @Override
    public String toString() {
      return "schema id " + number;
    }
  }

  record Guid(UUID guid) implements SchemaId {
    static final byte MARKER = 1;

    @Override
    public String path() {
      return "/schemas/guids/" + guid;
    }

    @Override
    public String toString() {
      return "schema GUID " + guid;
    }
  }

  /** Reads an id, and leaves the buffer at the next byte. */
  static SchemaId read(ByteBuffer in) {
    int marker = in.hasRemaining() ? in.get() : -1;
    if (marker == Serial.MARKER && in.remaining() >= 4) {
      int number = in.getInt();
      // No registry hands out negative ids, and some answer a request for one with a 500.
      if (number >= 0) {
        return new Serial(number);
      }
    } else if (marker == Guid.MARKER && in.remaining() >= 16) {
      return new Guid(new UUID(in.getLong(), in.getLong()));
    }
    throw new UnreadableRecordException(
        "the value is not Avro in the Schema Registry wire format: it carries no schema id");
  }
}
