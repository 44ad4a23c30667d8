package dev.wayfield.kafka;

import org.apache.kafka.common.errors.InterruptException;

/** The pause between two attempts. */
public final class Backoff {
  private Backoff() {}

  /** Sleeps, and reports an interrupt as Kafka's clients do, with an {@link InterruptException}. */
  public static void sleep(long ms) {
    try {
      Thread.sleep(ms);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
