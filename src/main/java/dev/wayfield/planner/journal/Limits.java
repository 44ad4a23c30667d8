package dev.wayfield.planner.journal;

import org.jspecify.annotations.Nullable;

/** The sizes that keep every record within Kafka's limit of 1 MiB. */
public final class Limits {
  /** The most characters in the name of an agent, map, overlay or goal. */
  public static final int MAX_NAME_LENGTH = 1_000;

  /** The most bytes of a request or map change in one entry, which leaves room for the rest. */
  public static final int MAX_PAYLOAD_BYTES = 800_000;

  private Limits() {}

  public static boolean isTooLong(@Nullable String name) {
    return name != null && name.length() > MAX_NAME_LENGTH;
  }

  /** Says that {@code what} is over the length limit. */
  public static String tooLong(String what) {
    return what + " is longer than " + MAX_NAME_LENGTH + " characters";
  }
}
