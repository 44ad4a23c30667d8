package dev.wayfield.tools.bench;

/** The answers were not the expected ones, so the measurements are invalid. */
public final class CheckFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CheckFailedException(String message) {
    super(message);
  }
}
