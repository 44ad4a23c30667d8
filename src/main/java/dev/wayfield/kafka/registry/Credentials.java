package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;

/** The authentication headers for one registry node. */
@FunctionalInterface
interface Credentials {
  Map<String, String> headers(long deadlineNanos) throws IOException;

  static Credentials forServer(URI url, RegistrySettings settings, RegistryHttp http) {
    String bearerSource = settings.text("bearer.auth.credentials.source", "");
    if (!bearerSource.isEmpty()) {
      return bearer(bearerSource, settings, http);
    }
    String userInfo = userInfo(url, settings);
    Map<String, String> headers =
        userInfo.isEmpty() ? Map.of() : Map.of("Authorization", basic(userInfo));
    return deadline -> headers;
  }

  static String basic(String userInfo) {
    return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  /** Checked here, because Java's own error for a bad header would quote the token. */
  static boolean isToken(String text) {
    return text.matches("\\p{Graph}+");
  }

  private static String userInfo(URI url, RegistrySettings settings) {
    String name = "basic.auth.credentials.source";
    boolean hasUserInfo = settings.optional("basic.auth.user.info") != null;
    String source = settings.text(name, hasUserInfo ? "USER_INFO" : "URL");
    return switch (source) {
      case "URL" -> {
        // URI.getUserInfo() is null for hosts with an underscore, which containers have.
        String authority = url.getAuthority();
        yield authority.substring(0, Math.max(0, authority.lastIndexOf('@')));
      }
      case "USER_INFO" -> settings.required("basic.auth.user.info");
      case "SASL_INHERIT" -> saslUserInfo(settings.required("sasl.jaas.config"));
      default -> throw new ConfigException(name + " must be URL, USER_INFO or SASL_INHERIT.");
    };
  }

  private static String saslUserInfo(String jaasConfig) {
    Map<String, ?> login = JaasLine.options("sasl.jaas.config", jaasConfig);
    if (!login.containsKey("username") || !login.containsKey("password")) {
      throw new ConfigException("SASL_INHERIT needs a username and password in sasl.jaas.config.");
    }
    return login.get("username") + ":" + login.get("password");
  }

  private static Credentials bearer(String source, RegistrySettings settings, RegistryHttp http) {
    Credentials token =
        switch (source) {
          case "STATIC_TOKEN" -> {
            String given = settings.required("bearer.auth.token");
            if (!isToken(given)) {
              throw new ConfigException("bearer.auth.token must be the token alone, on one line.");
            }
            yield deadline -> Map.of("Authorization", "Bearer " + given);
          }
          case "OAUTHBEARER" -> new OAuthCredentials(settings, http);
          default ->
              throw new ConfigException(
                  "bearer.auth.credentials.source must be STATIC_TOKEN or OAUTHBEARER.");
        };
    // Confluent Cloud wants these two beside a token.
    Map<String, String> target =
        Map.of(
            "target-sr-cluster", settings.text("bearer.auth.logical.cluster", ""),
            "Confluent-Identity-Pool-Id", settings.text("bearer.auth.identity.pool.id", ""));
    return deadline -> {
      Map<String, String> headers = new HashMap<>(target);
      headers.values().removeIf(String::isEmpty);
      headers.putAll(token.headers(deadline));
      return headers;
    };
  }
}
