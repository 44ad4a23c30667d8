package dev.wayfield.planner.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.lang3.StringUtils.abbreviate;

import dev.wayfield.planner.store.NewerFormatException;
import org.jspecify.annotations.Nullable;

/**
 * Lets a later release mark a journal or relay record that this one must not read. Avro alone would
 * drop a new field unseen, and make a dead letter of a new kind of entry. Records of the first
 * format have no mark, which saves its bytes.
 */
public final class InternalFormat {
  public static final String HEADER = "wayfield.format";

  private static final int KNOWN = 1;
  private static final int MAX_SHOWN = 20;

  private InternalFormat() {}

  /** Refuses a record of {@code topic} whose {@link #HEADER} has this value, unless it is known. */
  public static void check(String topic, byte @Nullable [] mark) {
    String found = mark == null ? "none" : abbreviate(new String(mark, UTF_8), MAX_SHOWN);
    if (!found.equals(String.valueOf(KNOWN))) {
      throw new NewerFormatException("a record on " + topic, found, KNOWN);
    }
  }
}
