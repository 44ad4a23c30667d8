package dev.wayfield.registry;

import java.nio.file.NoSuchFileException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;

/** Finds the cause in the many layers that Kafka wraps around a setting that does not work. */
public final class SettingFaults {
  private SettingFaults() {}

  /** Kafka's innermost words, such as that a key store did not load, and the reason for that. */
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
