package dev.wayfield.kafka.registry;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;

/**
 * The settings of Confluent's serdes that ours do not have. Ignoring one would write or read other
 * bytes than the user expects.
 */
final class UnsupportedSettings {
  /** Each setting with the values that mean what we do. A class is given by its simple name. */
  private static final Map<String, List<String>> ACCEPTED_VALUES =
      new TreeMap<>(
          Map.ofEntries(
              entry(
                  "value.subject.name.strategy",
                  List.of("TopicNameStrategy", "AssociatedNameStrategy")),
              entry("context.name.strategy", List.of("NullContextNameStrategy")),
              entry("use.schema.id", List.of("-1")),
              entry("use.schema.guid", List.of()),
              entry("use.latest.with.metadata", List.of()),
              entry("value.schema.id.serializer", List.of("PrefixSchemaIdSerializer")),
              entry(
                  "value.schema.id.deserializer",
                  List.of("DualSchemaIdDeserializer", "PrefixSchemaIdDeserializer")),
              entry("schema.reflection", List.of("false")),
              entry("schema.format", List.of()),
              entry("rule.executors", List.of()),
              entry("rule.actions", List.of()),
              entry("proxy.host", List.of()),
              entry("proxy.port", List.of("-1"))));

  private static final Pattern UNSUPPORTED_FAMILIES =
      Pattern.compile(
          "(schema\\.registry\\.)?(request\\.header|rule\\.executors|rule\\.actions)\\..+|schema\\.registry\\.ssl\\.engine\\.factory\\.class");

  private UnsupportedSettings() {}

  /**
   * Throws {@link ConfigException} for the first such setting that has another value than its
   * default.
   */
  static void check(RegistrySettings settings) {
    ACCEPTED_VALUES.forEach(
        (name, accepted) -> {
          String value = settings.text(name, "");
          String simpleName = value.substring(value.lastIndexOf('.') + 1);
          if (!value.isEmpty() && accepted.stream().noneMatch(simpleName::equalsIgnoreCase)) {
            throw refusal(name);
          }
        });
    for (String name : settings.names()) {
      if (UNSUPPORTED_FAMILIES.matcher(name).matches()) {
        throw refusal(name);
      }
    }
  }

  private static ConfigException refusal(String name) {
    return new ConfigException(
        "Wayfield's serdes do not support the setting %s; remove it, or give a Java program other serdes with Cluster.withSerdes."
            .formatted(name));
  }
}
