package dev.wayfield.events;

import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * The base of every generated record. Avro refuses to load classes that it has not been told to
 * trust, so loading any record tells it to trust these, and users need no set-up call.
 */
public abstract class EventRecord extends SpecificRecordBase {
  private static final long serialVersionUID = 1;

  static {
    String prefix = EventRecord.class.getPackageName() + ".";
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(), type -> type.getName().startsWith(prefix)));
  }

  protected EventRecord() {}
}
