package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import com.hivemq.client.mqtt.mqtt3.Mqtt3ClientBuilder;
import dev.wayfield.kafka.registry.Pem;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where the MQTT broker is, and how to log in. It is no record, so that nothing prints the
 * password.
 */
public final class MqttBroker {
  private static final int TIMEOUT_SECONDS = 20;

  private final String host;
  private final int port;
  private final boolean tls;
  private @Nullable TrustManagerFactory trust;
  private @Nullable KeyManagerFactory keys;
  private @Nullable String user;
  private @Nullable String password;

  /** Takes {@code mqtt://HOST[:PORT]} or {@code mqtts://}. No error repeats the URL. */
  public MqttBroker(String url) {
    if (url.contains("@")) {
      throw new IllegalArgumentException(
          "the MQTT URL must hold no login, which others could see; use --mqtt-user and --mqtt-password-file");
    }
    String form = "the MQTT URL must be mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS";
    URI uri;
    try {
      uri = new URI(url);
    } catch (URISyntaxException quotesTheUrl) {
      throw new IllegalArgumentException(form);
    }
    String scheme = String.valueOf(uri.getScheme());
    if (!scheme.matches("mqtts?|tcp|ssl")
        || uri.getHost() == null
        || uri.getPort() > 65_535
        || uri.getPath().length() > 1
        || uri.getQuery() != null) {
      throw new IllegalArgumentException(form);
    }
    host = uri.getHost();
    tls = scheme.matches("mqtts|ssl");
    port = uri.getPort() >= 0 ? uri.getPort() : tls ? 8883 : 1883;
  }

  public boolean usesTls() {
    return tls;
  }

  public void logInAs(String user, @Nullable String password) {
    this.user = user;
    this.password = password;
  }

  /** Trusts the certificates of a PEM file, in place of the JVM's. */
  public void trust(Path certificates) throws IOException {
    try {
      trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(Pem.trustStore(pem(certificates)));
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(certificates + ": " + e.getMessage(), e);
    }
  }

  /** Shows the broker a certificate. Both files are PEM, and the key is PKCS #8. */
  public void identifyBy(Path chain, Path key) throws IOException {
    try {
      keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(
          Pem.keyStore(pem(key) + (chain.equals(key) ? "" : pem(chain)), null),
          Pem.ENTRY_PASSWORD.toCharArray());
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "%s and %s must be a certificate and its PKCS #8 key with no password: %s"
              .formatted(chain, key, e.getMessage()),
          e);
    }
  }

  private String pem(Path file) throws IOException {
    if (!tls) {
      throw new IllegalArgumentException(
          file + " is for TLS, so the MQTT URL must start with mqtts://");
    }
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }

  /** A client that checks the broker's certificate and name, and never reconnects by itself. */
  Mqtt3ClientBuilder client(String id) {
    // TLS must be part of the transport. Set beside one, it is silently left out.
    MqttClientSslConfig ssl =
        MqttClientSslConfig.builder()
            .trustManagerFactory(trust)
            .keyManagerFactory(keys)
            .handshakeTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .build();
    Mqtt3ClientBuilder client =
        MqttClient.builder()
            .useMqttVersion3()
            .identifier(id)
            .transportConfig()
            .serverHost(host)
            .serverPort(port)
            .sslConfig(tls ? ssl : null)
            .socketConnectTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .mqttConnectTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .applyTransportConfig();
    if (user != null) {
      var login = client.simpleAuth().username(user);
      client =
          (password == null ? login : login.password(password.getBytes(UTF_8))).applySimpleAuth();
    }
    return client;
  }

  @Override
  public String toString() {
    return (tls ? "mqtts://" : "mqtt://") + host + ":" + port;
  }
}
