package dev.wayfield.kafka;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what must not stop the rest of a shutdown. */
public final class Closeables {
  private static final Logger LOG = LoggerFactory.getLogger(Closeables.class);

  private Closeables() {}

  /** Logs a failure, and throws nothing. {@code name} is such as "the state folder". */
  public static void closeQuietly(AutoCloseable resource, String name) {
    try {
      resource.close();
    } catch (Exception e) {
      LOG.warn("Could not close {}", name, e);
    }
  }
}
