package dev.wayfield.planner.journal;

import org.slf4j.LoggerFactory;

/** A fault of Wayfield's own, which one input met and the next need not. */
public final class OwnFault {
  /** It names no cause: a replay must give the same bytes, and a JVM words its errors at will. */
  public static final String MESSAGE = "Wayfield met a fault of its own; see its log";

  private OwnFault() {}

  /** Logs a fault, and returns what to tell the sender of the input. */
  public static String report(Class<?> where, Throwable fault) {
    // Looked up here, so that a run with no fault never starts the logging.
    LoggerFactory.getLogger(where).error("A fault of Wayfield's own; please report it", fault);
    return fault instanceof OutOfMemoryError
        ? "the service has too little memory for this"
        : MESSAGE;
  }
}
