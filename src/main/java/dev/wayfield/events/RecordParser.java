package dev.wayfield.events;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.wayfield.events.RecordShape.Field;
import dev.wayfield.events.text.Spelling;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/** Builds one record from JSON tokens, as its schema directs. */
final class RecordParser {
  private static final String FILE = "file";
  private static final String OPTIONS = "options";
  private static final String TIME = "time";
  private static final Set<String> NON_FINITE = Set.of("NaN", "Infinity", "-Infinity");
  private static final double LARGEST_EXACT_WHOLE = 0x1p53;

  private final JsonParser json;
  private @Nullable String mapFile;
  private final Map<String, String> mapOptions = new LinkedHashMap<>();

  RecordParser(JsonParser json) {
    this.json = json;
  }

  /** What a map change gave as its {@code file}. */
  @Nullable String mapFile() {
    return mapFile;
  }

  /** What a map change gave as its {@code options}. */
  Map<String, String> mapOptions() {
    return mapOptions;
  }

  /** Reads the object that starts at the current token. */
  EventRecord record(RecordShape shape) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw wrongType("an object with the fields " + String.join(", ", names(shape)));
    }
    EventRecord record = shape.newRecord();
    long given = 0;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      boolean isNull = json.nextToken() == JsonToken.VALUE_NULL;
      Field field = shape.fieldsByName.get(name);
      if (field == null) {
        extraField(shape, name, isNull);
      } else if (!isNull) {
        record.put(field.position(), value(field.schema()));
        given |= 1L << field.position();
      }
    }
    for (Field field : shape.fields) {
      if (field.required() && (given & 1L << field.position()) == 0) {
        missingField(record, field);
      }
    }
    return record;
  }

  /** Reads the sync line that starts at the current token, and returns its time, if it has one. */
  @Nullable Long syncTime() throws IOException {
    Long time = null;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      boolean isNull = json.nextToken() == JsonToken.VALUE_NULL;
      if (name.equals(TIME)) {
        time = isNull ? null : whole(Long.MIN_VALUE, Long.MAX_VALUE);
      } else if (!name.equals(EventType.FIELD)) {
        throw fault("unknown field '" + path() + "'; " + Spelling.hint(name, List.of(TIME)));
      }
    }
    return time;
  }

  private void extraField(RecordShape shape, String name, boolean isNull) throws IOException {
    if (shape.type == EventType.MAP_CHANGE && name.equals(FILE)) {
      mapFile = isNull ? null : string();
    } else if (shape.type == EventType.MAP_CHANGE && name.equals(OPTIONS)) {
      if (!isNull) {
        readMapOptions();
      }
    } else if (shape.type != null && name.equals(EventType.FIELD)) {
      if (!json.getText().equals(shape.type.label)) {
        throw wrongType('"' + shape.type.label + '"');
      }
    } else {
      throw fault("unknown field '" + path() + "'; " + Spelling.hint(name, names(shape)));
    }
  }

  private void missingField(EventRecord record, Field field) {
    String name = field.name().getValue();
    if (!name.equals("agent")) {
      String owner = path();
      throw fault("'" + (owner.isEmpty() ? name : owner + "." + name) + "' is missing");
    }
    // As on a topic, an event that names no agent becomes a dead letter, and the stream goes on.
    record.put(field.position(), "");
  }

  private Object value(Schema schema) throws IOException {
    return switch (schema.getType()) {
      case RECORD -> record(RecordShape.of(SpecificData.get().getClass(schema)));
      case ARRAY -> list(schema.getElementType());
      case ENUM -> symbol(schema);
      case STRING -> string();
      case DOUBLE -> number();
      case LONG -> whole(Long.MIN_VALUE, Long.MAX_VALUE);
      case INT -> Integer.valueOf((int) whole(Integer.MIN_VALUE, Integer.MAX_VALUE));
      case BOOLEAN -> booleanValue();
      case BYTES -> bytes();
      default -> throw new IllegalStateException(schema + " has no JSON form");
    };
  }

  private List<@Nullable Object> list(Schema element) throws IOException {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      throw wrongType("a list");
    }
    List<@Nullable Object> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (!element.isNullable()) {
        items.add(value(element));
      } else {
        items.add(json.hasToken(JsonToken.VALUE_NULL) ? null : value(element.getTypes().get(1)));
      }
    }
    return items;
  }

  private Object symbol(Schema schema) throws IOException {
    String symbol = string();
    if (!schema.hasEnumSymbol(symbol)) {
      List<String> offered = new ArrayList<>(schema.getEnumSymbols());
      offered.remove(schema.getEnumDefault());
      throw fault("'" + path() + "' cannot be " + found() + "; " + Spelling.hint(symbol, offered));
    }
    return SpecificData.get().createEnum(symbol, schema);
  }

  private String string() throws IOException {
    if (json.currentToken() != JsonToken.VALUE_STRING) {
      throw wrongType("a string in quotes");
    }
    return json.getText();
  }

  private double number() throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue();
    }
    if (NON_FINITE.contains(json.getText())) {
      return Double.parseDouble(json.getText());
    }
    throw wrongType("a number");
  }

  private long whole(long least, long most) throws IOException {
    // Languages with one number type write 1000 as 1000.0 or 1e3.
    boolean whole =
        json.currentToken() == JsonToken.VALUE_NUMBER_INT
            || (json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
                && json.getDoubleValue() % 1 == 0
                && Math.abs(json.getDoubleValue()) <= LARGEST_EXACT_WHOLE);
    if (!whole) {
      throw wrongType("a whole number");
    }
    if (json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
        || json.getLongValue() < least
        || json.getLongValue() > most) {
      throw wrongType("between " + least + " and " + most);
    }
    return json.getLongValue();
  }

  private boolean booleanValue() throws IOException {
    if (!json.currentToken().isBoolean()) {
      throw wrongType("true or false");
    }
    return json.getBooleanValue();
  }

  private ByteBuffer bytes() throws IOException {
    String text = string();
    try {
      return ByteBuffer.wrap(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw wrongType("Base64");
    }
  }

  private static List<String> names(RecordShape shape) {
    List<String> names = new ArrayList<>(shape.fieldsByName.keySet());
    if (shape.type == EventType.MAP_CHANGE) {
      names.add(FILE);
    }
    return names;
  }

  private EventFormatException wrongType(String wanted) throws IOException {
    String path = path();
    String subject = path.isEmpty() ? "the value" : "'" + path + "'";
    return fault(subject + " must be " + wanted + ", not " + found());
  }

  private String found() throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> "an object";
      case START_ARRAY -> "a list";
      case VALUE_STRING -> '"' + Spelling.excerpt(json.getText()) + '"';
      default -> Spelling.excerpt(json.getText());
    };
  }

  /** Where the current token is, such as {@code edits[0].area.box}. */
  private String path() {
    var path = new StringBuilder();
    for (JsonStreamContext at = json.getParsingContext(); !at.inRoot(); at = at.getParent()) {
      if (at.inArray() && at.hasCurrentIndex()) {
        path.insert(0, "[" + at.getCurrentIndex() + "]");
      } else if (at.hasCurrentName()) {
        path.insert(0, "." + Spelling.excerpt(at.getCurrentName()));
      }
    }
    return path.length() == 0 ? "" : path.substring(1);
  }

  private static EventFormatException fault(String reason) {
    return new EventFormatException(reason, null);
  }

  private void readMapOptions() throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw wrongType("an object");
    }
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      if (!value.isScalarValue()) {
        throw wrongType("text, a number, true or false");
      }
      if (value != JsonToken.VALUE_NULL) {
        mapOptions.put(name, json.getText());
      }
    }
  }
}
