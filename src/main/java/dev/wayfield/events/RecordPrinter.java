package dev.wayfield.events;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.wayfield.events.RecordShape.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns one record into JSON tokens, and leaves out fields that hold their defaults. */
final class RecordPrinter {
  private static final double LARGEST_EXACT_WHOLE = 0x1p53;

  private RecordPrinter() {}

  static void print(EventRecord record, JsonGenerator json) throws IOException {
    RecordShape shape = RecordShape.of(record.getClass());
    json.writeStartObject();
    if (shape.type != null) {
      json.writeStringField(EventType.FIELD, shape.type.label);
    }
    for (Field field : shape.fields) {
      Object value = record.get(field.position());
      if (field.alwaysShown() || (value != null && !Objects.equals(value, field.defaultValue()))) {
        json.writeFieldName(field.name());
        printValue(value, json);
      }
    }
    json.writeEndObject();
  }

  private static void printValue(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Double number) {
      printNumber(number, json);
    } else if (value instanceof EventRecord record) {
      print(record, json);
    } else if (value instanceof Number whole) {
      json.writeNumber(whole.longValue());
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      json.writeBinary(bytes);
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        printValue(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeString(value.toString());
    }
  }

  private static void printNumber(double number, JsonGenerator json) throws IOException {
    if (number == Math.rint(number) && Math.abs(number) <= LARGEST_EXACT_WHOLE) {
      json.writeNumber((long) number);
    } else {
      json.writeNumber(number);
    }
  }
}
