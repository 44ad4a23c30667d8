package dev.wayfield.cli.vehicles;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.vda5050.MqttBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that reach an MQTT broker. None takes a secret, which others could read in the process
 * list.
 */
final class MqttOptions {
  private static final String PASSWORD_VARIABLE = "WAYFIELD_MQTT_PASSWORD";

  @Option(
      names = "--mqtt",
      paramLabel = "URL",
      defaultValue = "${env:WAYFIELD_MQTT}",
      description =
          "The broker, as mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS (WAYFIELD_MQTT).")
  private @Nullable String url;

  @Option(
      names = "--mqtt-user",
      paramLabel = "NAME",
      defaultValue = "${env:WAYFIELD_MQTT_USER}",
      description = "Log in as this user (WAYFIELD_MQTT_USER).")
  private @Nullable String user;

  @Option(
      names = "--mqtt-password-file",
      paramLabel = "FILE",
      description = "Holds the password as its first line. Or set " + PASSWORD_VARIABLE + ".")
  private @Nullable Path passwordFile;

  @Option(
      names = "--mqtt-ca",
      paramLabel = "FILE",
      description = "The certificates to trust, in PEM (default: those of the JVM).")
  private @Nullable Path authorities;

  @Option(names = "--mqtt-cert", paramLabel = "FILE", description = "A client certificate, in PEM.")
  private @Nullable Path certificate;

  @Option(
      names = "--mqtt-key",
      paramLabel = "FILE",
      description = "Its key, in PKCS #8 PEM (default: in the same file).")
  private @Nullable Path key;

  MqttBroker broker(Consumer<String> notes) throws IOException {
    if (url == null) {
      throw CommandException.badInput("name the MQTT broker, as in --mqtt mqtt://localhost:1883");
    }
    var broker = new MqttBroker(url);
    String password =
        passwordFile == null
            ? StringUtils.defaultIfEmpty(System.getenv(PASSWORD_VARIABLE), null)
            : Files.readString(passwordFile).lines().findFirst().orElse("");
    if (user != null) {
      broker.logInAs(user, password);
    } else if (password != null) {
      throw CommandException.badInput("an MQTT password needs --mqtt-user");
    }
    if (password != null && !broker.usesTls()) {
      notes.accept("the MQTT password travels unencrypted; use mqtts://");
    }
    if (authorities != null) {
      broker.trust(authorities);
    }
    if (certificate != null) {
      broker.identifyBy(certificate, requireNonNullElse(key, certificate));
    } else if (key != null) {
      throw CommandException.badInput("--mqtt-key needs --mqtt-cert");
    }
    return broker;
  }
}
