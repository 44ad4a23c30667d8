package dev.wayfield.events.internal;

import dev.wayfield.events.EventRecord;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;

/** Names a required field that is null. The generated encoders only throw a bare exception. */
public final class RequiredFields {
  /** Numbers and booleans are left out: they cannot be null, or are allowed to be. */
  private static final ClassValue<List<Schema.Field>> OBJECT_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Schema.Field> computeValue(Class<?> recordClass) {
          return SpecificData.get().getSchema(recordClass).getFields().stream()
              .filter(field -> holdsObject(field.schema()))
              .toList();
        }
      };

  private RequiredFields() {}

  /**
   * Throws {@link NullPointerException} if a required field or a list's item is null, at any depth.
   */
  public static void check(EventRecord record) {
    for (Schema.Field field : OBJECT_FIELDS.get(record.getClass())) {
      Object value = record.get(field.pos());
      if (value instanceof EventRecord inner) {
        check(inner);
      } else if (value instanceof List<?> items) {
        for (Object item : items) {
          if (item instanceof EventRecord inner) {
            check(inner);
          } else if (item == null) {
            throw new NullPointerException(name(record, field) + " holds a null");
          }
        }
      } else if (value == null && !field.schema().isNullable()) {
        throw new NullPointerException(name(record, field) + " is required, but is null");
      }
    }
  }

  private static boolean holdsObject(Schema schema) {
    return switch (schema.getType()) {
      case NULL, BOOLEAN, INT, LONG, FLOAT, DOUBLE -> false;
      case UNION -> schema.getTypes().stream().anyMatch(RequiredFields::holdsObject);
      default -> true;
    };
  }

  private static String name(EventRecord record, Schema.Field field) {
    return record.getSchema().getName() + "." + field.name();
  }
}
