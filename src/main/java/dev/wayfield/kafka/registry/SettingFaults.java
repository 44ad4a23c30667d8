package dev.wayfield.kafka.registry;

import java.nio.file.NoSuchFileException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;

/** Finds the real cause in the nested exceptions that Kafka throws for a bad setting. */
public final class SettingFaults {
  private SettingFaults() {}

  /** Kafka's innermost message, such as that a key store did not load, followed by its cause. */
  public static String reason(KafkaException fault) {
    Throwable inner = fault;
    while (inner.getCause() instanceof KafkaException cause) {
      inner = cause;
    }
    Throwable why = inner.getCause();
    if (why == null) {
      return "" + inner.getMessage();
    }
    boolean missing = ExceptionUtils.indexOfType(why, NoSuchFileException.class) >= 0;
    return inner.getMessage() + ": " + (missing ? "no such file" : why.getMessage());
  }
}
