package dev.wayfield.replay;

import org.jspecify.annotations.Nullable;

/** A recording cannot be made, opened or used as asked. The message says why, in plain words. */
public final class RecordingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  RecordingException(String reason) {
    this(reason, null);
  }

  RecordingException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
