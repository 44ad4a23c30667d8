package dev.wayfield.cli;

import org.jspecify.annotations.Nullable;

/** Ends a command with one sentence for the user, and an exit status. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  Failure(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  static Failure badInput(String message) {
    return new Failure(ExitStatus.BAD_INPUT, message, null);
  }

  static Failure outOfReach(String message, @Nullable Throwable cause) {
    return new Failure(ExitStatus.OUT_OF_REACH, message, cause);
  }

  /** Refuses a flag's value unless it is in the range, both ends included. */
  static void requireBetween(String flag, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
      throw badInput(flag + " takes a number from " + min + " to " + max);
    }
  }

  static void requireAtLeast(String flag, double value, int min) {
    if (!(value >= min)) {
      throw badInput(flag + " takes a number from " + min + " up");
    }
  }

  int status() {
    return status;
  }
}
