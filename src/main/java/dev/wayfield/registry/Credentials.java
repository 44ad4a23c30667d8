package dev.wayfield.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/** The headers that say who calls the registry. */
@FunctionalInterface
interface Credentials {
  Map<String, String> headers() throws IOException;

  static Credentials forServer(URI url, RegistrySettings settings, Http http) {
    String bearerSource = settings.text("bearer.auth.credentials.source", "");
    if (!bearerSource.isEmpty()) {
      return bearer(bearerSource, settings, http);
    }
    String userInfo = userInfo(url, settings);
    Map<String, String> headers =
        userInfo.isEmpty() ? Map.of() : Map.of("Authorization", basic(userInfo));
    return () -> headers;
  }

  static String basic(String userInfo) {
    return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  private static String userInfo(URI url, RegistrySettings settings) {
    String name = "basic.auth.credentials.source";
    String source = settings.text(name, "URL");
    return switch (source) {
      case "URL" -> {
        // URI.getUserInfo() is null for hosts with an underscore, which containers have.
        String authority = url.getAuthority();
        yield authority.substring(0, Math.max(0, authority.lastIndexOf('@')));
      }
      case "USER_INFO" -> settings.required("basic.auth.user.info");
      case "SASL_INHERIT" -> saslUserInfo(settings.required("sasl.jaas.config"));
      default -> throw new ConfigException(name, source, "use URL, USER_INFO or SASL_INHERIT");
    };
  }

  private static String saslUserInfo(String jaasConfig) {
    Map<String, ?> login =
        JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(jaasConfig)))
            .configurationEntries()
            .get(0)
            .getOptions();
    if (!login.containsKey("username") || !login.containsKey("password")) {
      throw new ConfigException("SASL_INHERIT needs a username and password in sasl.jaas.config.");
    }
    return login.get("username") + ":" + login.get("password");
  }

  private static Credentials bearer(String source, RegistrySettings settings, Http http) {
    Credentials token =
        switch (source) {
          case "STATIC_TOKEN" -> {
            String header = "Bearer " + settings.required("bearer.auth.token");
            yield () -> Map.of("Authorization", header);
          }
          case "OAUTHBEARER" -> new OAuthCredentials(settings, http);
          default ->
              throw new ConfigException(
                  "bearer.auth.credentials.source", source, "use STATIC_TOKEN or OAUTHBEARER");
        };
    // Confluent Cloud wants these two beside a token.
    Map<String, String> target =
        Map.of(
            "target-sr-cluster", settings.text("bearer.auth.logical.cluster", ""),
            "Confluent-Identity-Pool-Id", settings.text("bearer.auth.identity.pool.id", ""));
    return () -> {
      Map<String, String> headers = new HashMap<>(target);
      headers.values().removeIf(String::isEmpty);
      headers.putAll(token.headers());
      return headers;
    };
  }
}
