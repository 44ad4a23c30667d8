package dev.wayfield.engine.journal;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a bug or a lack of memory that one input ran into. The service goes on with the next. */
public final class InternalFault {
  /**
   * It names no cause, because a replay must give the same bytes and JVMs word their errors
   * differently.
   */
  public static final String MESSAGE = "Wayfield met a fault of its own; see its log";

  private static final String NO_MEMORY = "the service has too little memory for this; raise -Xmx";

  private InternalFault() {}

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
