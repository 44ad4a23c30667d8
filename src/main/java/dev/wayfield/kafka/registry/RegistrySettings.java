package dev.wayfield.kafka.registry;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Settings under Confluent's names. Each may also carry the prefix {@code schema.registry.}. */
final class RegistrySettings {
  private static final String PREFIX = "schema.registry.";

  private final Map<String, ?> values;

  RegistrySettings(Map<String, ?> values) {
    this.values = new HashMap<>(values);
  }

  List<URI> urls() {
    String list = required(PREFIX + "url");
    return Arrays.stream(list.split(",", -1)).map(url -> parseUrl(PREFIX + "url", url)).toList();
  }

  Set<String> names() {
    return values.keySet();
  }

  @Nullable String optional(String name) {
    Object value = values.containsKey(PREFIX + name) ? values.get(PREFIX + name) : values.get(name);
    return value == null ? null : value.toString().strip();
  }

  String text(String name, String fallback) {
    String value = optional(name);
    return value == null ? fallback : value;
  }

  String required(String name) {
    String value = text(name, "");
    if (value.isEmpty()) {
      throw new ConfigException("The setting " + name + " is needed but not set.");
    }
    return value;
  }

  int number(String name, int fallback) {
    Object value = ConfigDef.parseType(name, text(name, "" + fallback), ConfigDef.Type.INT);
    ConfigDef.Range.atLeast(0).ensureValid(name, value);
    return (Integer) value;
  }

  boolean flag(String name, boolean fallback) {
    return (Boolean) ConfigDef.parseType(name, text(name, "" + fallback), ConfigDef.Type.BOOLEAN);
  }

  /** The TLS settings, without their prefix. Those that have none are for Kafka. */
  Map<String, Object> tls() {
    Map<String, Object> tls = new HashMap<>();
    values.forEach(
        (name, value) -> {
          if (name.startsWith(PREFIX + "ssl.")) {
            tls.put(name.substring(PREFIX.length()), value);
          }
        });
    return tls;
  }

  /** A URL may hold a password, so neither the message nor a cause repeats it. */
  static URI parseUrl(String name, String text) {
    String problem = name + " must be an http:// or https:// URL, such as http://localhost:8081.";
    URI url;
    try {
      url = new URI(text.strip());
    } catch (URISyntaxException e) {
      throw new ConfigException(problem + " " + e.getReason() + ".");
    }
    boolean isWeb = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
    if (!isWeb || url.getRawAuthority() == null || url.getPort() > 65_535) {
      throw new ConfigException(problem);
    }
    // A bare '/', '?' or '#' in a password ends the authority, and makes a host of its start.
    if (text.strip().indexOf('@', url.getScheme().length() + 3 + url.getRawAuthority().length())
            >= 0
        || !url.getRawAuthority().matches("(.*@)?(\\[.*]|[^:@]+)(:\\d{1,5})?")) {
      throw new ConfigException(problem + " Percent-encode the signs in a password.");
    }
    return url;
  }
}
