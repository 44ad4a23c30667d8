package dev.wayfield.events;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/** What the JSON form needs to know of a record class, worked out once from its schema. */
final class RecordShape {
  /** An answer shows these even at their defaults: a cost of 0 or an empty path says something. */
  private static final Set<String> SHOWN_IN_ANSWERS =
      Set.of("seq", "mapVersion", "cost", "exact", "next", "path");

  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> recordClass) {
          return new RecordShape(recordClass);
        }
      };

  /** Null for a record that is only part of an event. */
  final @Nullable EventType type;

  final List<Field> fields = new ArrayList<>();
  final Map<String, Field> fieldsByName = new LinkedHashMap<>();
  private final Class<?> recordClass;
  private final Schema schema;

  /**
   * @param schema with no union around it
   * @param defaultValue the default, as the generated class holds it
   */
  record Field(
      SerializedString name,
      int position,
      Schema schema,
      boolean required,
      @Nullable Object defaultValue,
      boolean alwaysShown) {}

  static RecordShape of(Class<?> recordClass) {
    return SHAPES.get(recordClass);
  }

  private RecordShape(Class<?> recordClass) {
    this.recordClass = recordClass;
    type = EventType.of(recordClass);
    schema = SpecificData.get().getSchema(recordClass);
    boolean answer =
        type == EventType.NEXT_STEP
            || type == EventType.FULL_PATH
            || type == EventType.QUERY_ANSWER;
    for (Schema.Field declared : schema.getFields()) {
      Schema plain =
          declared.schema().isNullable() ? declared.schema().getTypes().get(1) : declared.schema();
      boolean required = !declared.hasDefaultValue();
      var field =
          new Field(
              new SerializedString(declared.name()),
              declared.pos(),
              plain,
              required,
              defaultValue(declared.defaultVal(), plain),
              required || (answer && SHOWN_IN_ANSWERS.contains(declared.name())));
      fields.add(field);
      fieldsByName.put(declared.name(), field);
    }
  }

  /** A record with every default set. Required fields are left for the caller. */
  EventRecord newRecord() {
    var record = (EventRecord) SpecificData.newInstance(recordClass, schema);
    for (Field field : fields) {
      Object value = field.defaultValue();
      if (value != null) {
        record.put(field.position(), value instanceof List<?> list ? new ArrayList<>(list) : value);
      }
    }
    return record;
  }

  private static @Nullable Object defaultValue(@Nullable Object declared, Schema schema) {
    if (declared == null || JsonProperties.NULL_VALUE.equals(declared)) {
      return null;
    }
    return schema.getType() == Schema.Type.ENUM
        ? SpecificData.get().createEnum(declared.toString(), schema)
        : declared;
  }
}
