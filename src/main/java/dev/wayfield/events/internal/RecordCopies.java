package dev.wayfield.events.internal;

import dev.wayfield.events.EventRecord;

/** Copies records by their schema, so that a new field is never left out. */
public final class RecordCopies {
  private RecordCopies() {}

  /** Fills {@code blank}. Unlike a builder's copy, it shares the lists and nested records. */
  public static <T extends EventRecord> T shallowCopy(T record, T blank) {
    for (int field = record.getSchema().getFields().size() - 1; field >= 0; field--) {
      blank.put(field, record.get(field));
    }
    return blank;
  }
}
