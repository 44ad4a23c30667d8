package dev.wayfield.cli.support;

/** The exit statuses of all commands. Scripts rely on them. */
public final class ExitStatus {
  public static final int DONE = 0;

  /** There is no route, or a check failed. */
  public static final int NEGATIVE = 1;

  public static final int BAD_INPUT = 2;

  /** The cluster or the registry does not answer. */
  public static final int OUT_OF_REACH = 3;

  private ExitStatus() {}
}
