package dev.wayfield.registry;

import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/** Reads a {@code sasl.jaas.config} with Kafka's parser, whose own errors quote the password. */
public final class JaasLine {
  private JaasLine() {}

  /**
   * The options of the line's login module.
   *
   * @throws ConfigException if it is malformed; neither the message nor a cause repeats any of it
   */
  public static Map<String, ?> options(String setting, String line) {
    try {
      return JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(line)))
          .configurationEntries()
          .get(0)
          .getOptions();
    } catch (RuntimeException quotesTheLine) {
      throw new ConfigException(
          setting
              + " is malformed; write it on one line, as <login module> required username=\"...\" password=\"...\";");
    }
  }
}
