package dev.wayfield.events.internal;

import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Checks the size and depth of a body before Avro builds objects from it. A writer's schema can
 * nest without end, or make billions of values out of no bytes, and Avro's own bounds on that
 * depend on the heap and the stack.
 */
final class BodyCheck {
  /** Enough for the largest graph, or a factor for each cell of a grid of 5000 by 5000. */
  static final int MAX_ITEMS = 26_000_000;

  private static final int MAX_DEPTH = 100;
  private static final int VALUES_PER_BYTE = 8;

  /** Values of no bytes, such as nulls, are legal. A few are harmless. */
  private static final int FREE_VALUES = 1_000;

  private final BinaryDecoder in;
  private final int length;
  private long values;
  private long items;

  private BodyCheck(byte[] bytes, int offset) {
    length = bytes.length - offset;
    in = DecoderFactory.get().binaryDecoder(bytes, offset, length, null);
  }

  static void run(Schema writer, byte[] bytes, int offset) throws IOException {
    new BodyCheck(bytes, offset).walk(writer, 0);
  }

  private void walk(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new AvroRuntimeException(
          "it is nested too deeply; the limit is " + MAX_DEPTH + " levels");
    }
    if (++values > FREE_VALUES + (long) VALUES_PER_BYTE * length) {
      throw new AvroRuntimeException("its schema makes far more values than it has bytes");
    }
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          walk(field.schema(), depth + 1);
        }
      }
      case UNION -> walk(schema.getTypes().get(in.readIndex()), depth);
      case ARRAY, MAP -> {
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
          walkBlock(schema, count, depth + 1);
        }
      }
      default -> GenericDatumReader.skip(schema, in);
    }
  }

  /** In Avro, a negative count is followed by the block's size in bytes. */
  private void walkBlock(Schema collection, long count, int depth) throws IOException {
    long statedSize = count < 0 ? in.readLong() : 0;
    int bytesBefore = in.remainingBytes();
    boolean keyed = collection.getType() == Schema.Type.MAP;
    for (long left = countItems(count); left > 0; left--) {
      if (keyed) {
        in.skipString();
      }
      walk(keyed ? collection.getValueType() : collection.getElementType(), depth);
    }
    if (count < 0 && statedSize != bytesBefore - in.remainingBytes()) {
      throw new AvroRuntimeException("a block of items has another size than it states");
    }
  }

  private long countItems(long count) {
    long room = FREE_VALUES + length - items;
    if (count > room || count < -room) {
      throw new AvroRuntimeException(
          "the record claims more items than its " + length + " bytes can hold");
    }
    items += Math.abs(count);
    if (items > MAX_ITEMS) {
      throw new AvroRuntimeException(
          "the record has over " + MAX_ITEMS + " items in its arrays, the limit");
    }
    return Math.abs(count);
  }
}
