package dev.wayfield.events;

import org.jspecify.annotations.Nullable;

/** Text that is not the JSON form of an event. The message says where, and why. */
public final class EventFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  EventFormatException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
