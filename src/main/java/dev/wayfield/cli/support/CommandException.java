package dev.wayfield.cli.support;

import org.jspecify.annotations.Nullable;

/** Ends a command with one sentence for the user, and an exit status. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  public CommandException(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  public static CommandException badInput(String message) {
    return new CommandException(ExitStatus.BAD_INPUT, message, null);
  }

  public static CommandException outOfReach(String message, @Nullable Throwable cause) {
    return new CommandException(ExitStatus.OUT_OF_REACH, message, cause);
  }

  /** Refuses a flag's value unless it is in the range, both ends included. */
  public static void requireBetween(String flag, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
      throw badInput(flag + " takes a number from " + min + " to " + max);
    }
  }

  public static void requireAtLeast(String flag, double value, int min) {
    if (!(value >= min)) {
      throw badInput(flag + " takes a number from " + min + " up");
    }
  }

  int status() {
    return status;
  }
}
