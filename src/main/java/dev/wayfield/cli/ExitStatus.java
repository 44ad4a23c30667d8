package dev.wayfield.cli;

/** The exit statuses of all commands. Scripts rely on them. */
final class ExitStatus {
  static final int DONE = 0;

  /** There is no route, or a check failed. */
  static final int NEGATIVE = 1;

  static final int BAD_INPUT = 2;

  /** The cluster or the registry does not answer. */
  static final int OUT_OF_REACH = 3;

  private ExitStatus() {}
}
