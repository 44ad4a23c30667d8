package dev.wayfield.events;

import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * The base of every generated record. Avro loads only trusted classes. This class registers ours as
 * trusted when it is loaded, so users need no set-up call.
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
