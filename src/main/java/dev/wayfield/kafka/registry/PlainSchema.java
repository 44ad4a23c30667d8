package dev.wayfield.kafka.registry;

import org.apache.avro.Schema;

/** A generated class's schema, as the file in {@code schemas/} has it. */
public final class PlainSchema {
  private static final String JAVA_HINT = ",\"avro.java.string\":\"String\"";

  private PlainSchema() {}

  /**
   * Drops the hint that makes Java read strings as String. A registry would take it for another
   * schema.
   */
  public static Schema of(Schema generated) {
    // Avro prints no white space, and escapes the quotes in docs, so only a real hint can match.
    return new Schema.Parser().parse(generated.toString().replace(JAVA_HINT, ""));
  }
}
