package dev.wayfield.load;

/** The answers were not the ones owed, so the figures would mean nothing. */
public final class CheckFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CheckFailedException(String sentence) {
    super(sentence);
  }
}
