package dev.wayfield.cli;

import org.jspecify.annotations.Nullable;

/** Ends a command with one sentence for the user, and an exit status. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  Failure(int status, String sentence, @Nullable Throwable cause) {
    super(sentence, cause);
    this.status = status;
  }

  static Failure badInput(String sentence) {
    return new Failure(ExitStatus.BAD_INPUT, sentence, null);
  }

  static Failure outOfReach(String sentence, @Nullable Throwable cause) {
    return new Failure(ExitStatus.OUT_OF_REACH, sentence, cause);
  }

  /** Refuses a flag's value unless it is in the range, both ends included. */
  static void requireBetween(String flag, double value, int least, int most) {
    if (!(value >= least && value <= most)) {
      throw badInput(flag + " takes a number from " + least + " to " + most);
    }
  }

  static void requireAtLeast(String flag, double value, int least) {
    if (!(value >= least)) {
      throw badInput(flag + " takes a number from " + least + " up");
    }
  }

  int status() {
    return status;
  }
}
