package dev.wayfield.faults;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.AvroCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.serialization.Serializer;

/** Writes today's events in the registry's wire format, with only the fields of an older schema. */
record ReleasedSerializer(Schema released, int schemaId) implements Serializer<EventRecord> {
  @Override
  public byte[] serialize(String topic, EventRecord event) {
    byte[] today = new AvroCodec<>(event).encode(event);
    var out = new ByteArrayOutputStream();
    out.writeBytes(ByteBuffer.allocate(1 + Integer.BYTES).putInt(1, schemaId).array());
    try {
      Object older =
          new GenericDatumReader<>(event.getSchema(), released)
              .read(null, DecoderFactory.get().binaryDecoder(today, null));
      new GenericDatumWriter<>(released)
          .write(older, EncoderFactory.get().directBinaryEncoder(out, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
