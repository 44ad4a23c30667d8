package dev.wayfield.events.internal;

import dev.wayfield.events.EventRecord;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.jspecify.annotations.Nullable;

/** Copies records by their schema, so that a new field is never left out. */
public final class RecordCopies {
  private static final ClassValue<Constructor<?>> BLANKS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return ConstructorUtils.getAccessibleConstructor(type);
        }
      };

  private RecordCopies() {}

  /** Fills {@code blank}. Unlike a builder's copy, it shares the lists and nested records. */
  public static <T extends EventRecord> T shallowCopy(T record, T blank) {
    for (int field = record.getSchema().getFields().size() - 1; field >= 0; field--) {
      blank.put(field, record.get(field));
    }
    return blank;
  }

  /** A copy that shares no list or record. Avro's own looks up each class and union by name. */
  @SuppressWarnings("unchecked") // It is made by the record's own class.
  public static <T extends EventRecord> T deepCopy(T record) {
    T copy;
    try {
      copy = (T) BLANKS.get(record.getClass()).newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("every generated record has a blank constructor", e);
    }
    for (int field = record.getSchema().getFields().size() - 1; field >= 0; field--) {
      copy.put(field, copyOfValue(record.get(field)));
    }
    return copy;
  }

  private static @Nullable Object copyOfValue(@Nullable Object value) {
    if (value instanceof EventRecord record) {
      return deepCopy(record);
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> copies = new ArrayList<>(items.size());
      items.forEach(item -> copies.add(copyOfValue(item)));
      return copies;
    }
    return value;
  }
}
