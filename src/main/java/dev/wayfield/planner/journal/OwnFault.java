package dev.wayfield.planner.journal;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A fault of Wayfield's own, which one input met and the next need not. */
public final class OwnFault {
  /** It names no cause: a replay must give the same bytes, and a JVM words its errors at will. */
  public static final String MESSAGE = "Wayfield met a fault of its own; see its log";

  private static final String NO_MEMORY = "the service has too little memory for this; raise -Xmx";

  private OwnFault() {}

  /** Logs a fault, and returns what to tell the sender of the input. */
  public static String report(Class<?> where, Throwable fault) {
    // Looked up here, so that a run with no fault never starts the logging.
    Logger log = LoggerFactory.getLogger(where);
    if (ExceptionUtils.indexOfType(fault, OutOfMemoryError.class) >= 0) {
      log.error("The heap is too small for the maps and their use; raise -Xmx.");
      return NO_MEMORY;
    }
    log.error("A fault of Wayfield's own; please report it", fault);
    return MESSAGE;
  }
}
