package dev.wayfield.kafka.registry;

import static org.apache.kafka.common.config.SslConfigs.SSL_CIPHER_SUITES_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_ENABLED_PROTOCOLS_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYMANAGER_ALGORITHM_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYSTORE_KEY_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYSTORE_LOCATION_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYSTORE_PASSWORD_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEYSTORE_TYPE_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_KEY_PASSWORD_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_PROTOCOL_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_PROVIDER_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_TRUSTMANAGER_ALGORITHM_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_TRUSTSTORE_LOCATION_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_TRUSTSTORE_PASSWORD_CONFIG;
import static org.apache.kafka.common.config.SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Kafka's {@code ssl.*} settings, applied to an HTTP client. Stores are JKS, PKCS12 or PEM. */
final class TlsSettings {
  private static final ConfigDef DEFINITION = new ConfigDef().withClientSslSupport();

  private final AbstractConfig config;

  TlsSettings(Map<String, Object> settings) {
    config = new AbstractConfig(DEFINITION, settings, false);
  }

  /** Throws {@link ConfigException} if a store does not open or a setting cannot be used. */
  void applyTo(HttpClient.Builder client) {
    try {
      String protocol = config.getString(SSL_PROTOCOL_CONFIG);
      String provider = config.getString(SSL_PROVIDER_CONFIG);
      SSLContext context =
          provider == null
              ? SSLContext.getInstance(protocol)
              : SSLContext.getInstance(protocol, provider);
      context.init(keyManagers(), trustManagers(), null);
      SSLParameters parameters = context.getDefaultSSLParameters();
      ifListed(SSL_ENABLED_PROTOCOLS_CONFIG, parameters::setProtocols);
      ifListed(SSL_CIPHER_SUITES_CONFIG, parameters::setCipherSuites);
      client.sslContext(context).sslParameters(parameters);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      String reason =
          e instanceof NoSuchFileException ? e.getMessage() + ": no such file" : e.getMessage();
      throw new ConfigException("The schema.registry.ssl settings do not work: " + reason);
    }
  }

  private KeyManager @Nullable [] keyManagers() throws GeneralSecurityException, IOException {
    char[] storePassword = secret(SSL_KEYSTORE_PASSWORD_CONFIG);
    char[] keyPassword = secret(SSL_KEY_PASSWORD_CONFIG);
    String location = config.getString(SSL_KEYSTORE_LOCATION_CONFIG);
    String type = config.getString(SSL_KEYSTORE_TYPE_CONFIG);
    Password key = config.getPassword(SSL_KEYSTORE_KEY_CONFIG);
    Password chain = config.getPassword(SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG);
    KeyStore store;
    char[] entryPassword = Pem.ENTRY_PASSWORD.toCharArray();
    if (key != null && chain != null) {
      store = Pem.keyStore(key.value() + chain.value(), keyPassword);
    } else if (key != null || chain != null) {
      throw new KeyStoreException("keystore.key and keystore.certificate.chain go together");
    } else if (location == null) {
      return null;
    } else if (type.equals(Pem.TYPE)) {
      store = Pem.keyStore(Files.readString(Path.of(location)), keyPassword);
    } else {
      store = load(type, location, storePassword);
      entryPassword = keyPassword == null ? storePassword : keyPassword;
    }
    var factory = KeyManagerFactory.getInstance(config.getString(SSL_KEYMANAGER_ALGORITHM_CONFIG));
    factory.init(store, entryPassword);
    return factory.getKeyManagers();
  }

  private TrustManager[] trustManagers() throws GeneralSecurityException, IOException {
    var factory =
        TrustManagerFactory.getInstance(config.getString(SSL_TRUSTMANAGER_ALGORITHM_CONFIG));
    factory.init(trustStore());
    TrustManager[] managers = factory.getTrustManagers();
    if ("".equals(config.getString(SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG))) {
      Arrays.setAll(managers, i -> new AnyHostTrustManager((X509TrustManager) managers[i]));
    }
    return managers;
  }

  /** Null stands for the JVM's own. */
  private @Nullable KeyStore trustStore() throws GeneralSecurityException, IOException {
    Password certificates = config.getPassword(SSL_TRUSTSTORE_CERTIFICATES_CONFIG);
    String location = config.getString(SSL_TRUSTSTORE_LOCATION_CONFIG);
    String type = config.getString(SSL_TRUSTSTORE_TYPE_CONFIG);
    if (certificates != null) {
      return Pem.trustStore(certificates.value());
    }
    if (location == null) {
      return null;
    }
    return type.equals(Pem.TYPE)
        ? Pem.trustStore(Files.readString(Path.of(location)))
        : load(type, location, secret(SSL_TRUSTSTORE_PASSWORD_CONFIG));
  }

  private static KeyStore load(String type, String location, char @Nullable [] password)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(type);
    store.load(new ByteArrayInputStream(Files.readAllBytes(Path.of(location))), password);
    return store;
  }

  private char @Nullable [] secret(String name) {
    Password password = config.getPassword(name);
    return password == null ? null : password.value().toCharArray();
  }

  private void ifListed(String name, Consumer<String[]> setter) {
    List<String> values = config.getList(name);
    if (values != null && !values.isEmpty()) {
      setter.accept(values.toArray(String[]::new));
    }
  }
}
