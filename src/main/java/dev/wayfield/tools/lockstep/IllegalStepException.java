package dev.wayfield.tools.lockstep;

/** A step that breaks the rules of a lock-step run. */
public final class IllegalStepException extends RuntimeException {
  private static final long serialVersionUID = 1;

  IllegalStepException(int step, String fault) {
    super("in step " + step + ", " + fault);
  }
}
