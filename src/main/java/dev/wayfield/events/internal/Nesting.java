package dev.wayfield.events.internal;

import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;

/**
 * Walks a body that was written with somebody else's schema, before Avro reads it. Such a schema
 * can nest without end, or make billions of values out of no bytes.
 */
final class Nesting {
  private static final int MAX_DEPTH = 100;
  private static final int VALUES_PER_BYTE = 8;
  private static final int FREE_VALUES = 10_000;

  private final BinaryDecoder in;
  private long valuesLeft;

  private Nesting(byte[] bytes, int offset) {
    in = CountingDecoder.of(bytes, offset);
    valuesLeft = FREE_VALUES + (long) VALUES_PER_BYTE * bytes.length;
  }

  static void check(Schema writer, byte[] bytes, int offset) throws IOException {
    new Nesting(bytes, offset).walk(writer, 0);
  }

  private void walk(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new AvroRuntimeException(
          "it is nested too deeply; the limit is " + MAX_DEPTH + " levels");
    }
    if (--valuesLeft < 0) {
      throw new AvroRuntimeException("its schema makes far more values than it has bytes");
    }
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          walk(field.schema(), depth + 1);
        }
      }
      case UNION -> walk(schema.getTypes().get(in.readIndex()), depth);
      case ARRAY, MAP -> walkItems(schema, depth + 1);
      default -> GenericDatumReader.skip(schema, in);
    }
  }

  private void walkItems(Schema collection, int depth) throws IOException {
    boolean keyed = collection.getType() == Schema.Type.MAP;
    for (long block = in.skipArray(); block > 0; block = in.skipArray()) {
      for (long item = 0; item < block; item++) {
        if (keyed) {
          in.skipString();
        }
        walk(keyed ? collection.getValueType() : collection.getElementType(), depth);
      }
    }
  }
}
