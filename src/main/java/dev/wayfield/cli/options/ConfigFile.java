package dev.wayfield.cli.options;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.text.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Reads the properties file of {@code --config}. It holds secrets, so no error quotes a line. */
final class ConfigFile {
  private static final String PROVIDERS = AbstractConfig.CONFIG_PROVIDERS_CONFIG;

  private ConfigFile() {}

  static Map<String, String> read(Path file) {
    var properties = new Properties();
    try (Reader in = TextFiles.open(file)) {
      properties.load(in);
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    } catch (IllegalArgumentException e) {
      throw CommandException.badInput(
          file + ": a backslash starts an escape; write it twice, or use /");
    }
    Map<String, String> settings = new HashMap<>();
    // Kafka's config providers are run here, so that they serve the registry's settings too.
    new AbstractConfig(new ConfigDef(), properties, false)
        .originals()
        .forEach((name, value) -> settings.put(name, value.toString().strip()));
    settings.keySet().removeIf(name -> name.startsWith(PROVIDERS));
    settings.forEach((name, value) -> rejectQuotes(file, name, value));
    return settings;
  }

  /**
   * A properties file keeps quotes as part of the value. That is a mistake anywhere but in a
   * password.
   */
  private static void rejectQuotes(Path file, String name, String value) {
    if (value.matches("([\"']).*\\1") && !name.matches(".*(password|secret)")) {
      throw CommandException.badInput(
          file + ": write the value of " + name + " without quotes around it");
    }
  }
}
