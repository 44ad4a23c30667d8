package dev.wayfield.tools.embedded;

import org.jspecify.annotations.Nullable;

/** The embedded cluster cannot start. The message is one sentence for the user. */
public final class StartException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StartException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
