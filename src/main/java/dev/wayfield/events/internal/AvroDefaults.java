package dev.wayfield.events.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Compares encoded values with the defaults in a schema, and builds no object from either. */
final class AvroDefaults {
  private AvroDefaults() {}

  /**
   * Reads one value. After a false result the decoder may be in the middle of it.
   *
   * @param expected as {@link Schema.Field#defaultVal} gives it; null, for no default, equals
   *     nothing
   */
  static boolean nextValueEquals(@Nullable Object expected, Schema schema, Decoder in)
      throws IOException {
    return switch (schema.getType()) {
      case UNION -> nextValueEquals(expected, schema.getTypes().get(in.readIndex()), in);
      case NULL -> JsonProperties.NULL_VALUE.equals(expected);
      case BOOLEAN -> expected instanceof Boolean flag && flag == in.readBoolean();
      case INT, LONG -> expected instanceof Number number && number.longValue() == in.readLong();
      case FLOAT -> expected instanceof Number number && number.floatValue() == in.readFloat();
      case DOUBLE -> expected instanceof Number number && number.doubleValue() == in.readDouble();
      case STRING -> in.readString().equals(expected);
      case ENUM ->
          expected instanceof String symbol
              && schema.getEnumSymbols().indexOf(symbol) == in.readEnum();
      case BYTES ->
          expected instanceof byte[] bytes && ByteBuffer.wrap(bytes).equals(in.readBytes(null));
      case FIXED -> expected instanceof byte[] bytes && fixedEquals(bytes, schema, in);
      case ARRAY -> expected instanceof List<?> items && arrayEquals(items, schema, in);
      case MAP -> expected instanceof Map<?, ?> entries && mapEquals(entries, schema, in);
      case RECORD -> expected instanceof Map<?, ?> fields && recordEquals(fields, schema, in);
    };
  }

  private static boolean fixedEquals(byte[] expected, Schema schema, Decoder in)
      throws IOException {
    byte[] found = new byte[schema.getFixedSize()];
    in.readFixed(found);
    return Arrays.equals(expected, found);
  }

  private static boolean arrayEquals(List<?> expected, Schema schema, Decoder in)
      throws IOException {
    Iterator<?> items = expected.iterator();
    for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
      if (!items.hasNext() || !nextValueEquals(items.next(), schema.getElementType(), in)) {
        return false;
      }
    }
    return !items.hasNext();
  }

  private static boolean mapEquals(Map<?, ?> expected, Schema schema, Decoder in)
      throws IOException {
    Map<?, ?> unseen = new HashMap<>(expected);
    for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
      if (!nextValueEquals(unseen.remove(in.readString()), schema.getValueType(), in)) {
        return false;
      }
    }
    return unseen.isEmpty();
  }

  private static boolean recordEquals(Map<?, ?> expected, Schema schema, Decoder in)
      throws IOException {
    for (Schema.Field field : schema.getFields()) {
      Object value =
          expected.containsKey(field.name()) ? expected.get(field.name()) : field.defaultVal();
      if (!nextValueEquals(value, field.schema(), in)) {
        return false;
      }
    }
    return true;
  }
}
