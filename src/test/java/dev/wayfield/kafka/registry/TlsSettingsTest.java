package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each form of Kafka's stores, against a server that answers only callers with a certificate. */
class TlsSettingsTest {
  private static final String PREFIX = "schema.registry.ssl.";

  @TempDir static Path folder;
  private static TestCertificate certificate;
  private static HttpsServer server;

  @BeforeAll
  static void start() throws Exception {
    certificate = TestCertificate.make(folder, "both", "ip:127.0.0.1");
    server = certificate.newServer(certificate);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            ((HttpsExchange) exchange).getSSLSession().getPeerCertificates();
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
          }
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  private static void call(String... namesAndValues) throws Exception {
    Map<String, Object> settings = new HashMap<>();
    settings.put("schema.registry.url", "https://127.0.0.1:" + server.getAddress().getPort());
    settings.put("max.retries", 0);
    settings.put(PREFIX + "truststore.type", "PEM");
    settings.put(
        PREFIX + "truststore.certificates", Files.readString(certificate.pem()).replace("\n", " "));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(PREFIX + namesAndValues[i], namesAndValues[i + 1]);
    }
    new RegistryClient(settings).checkReachable();
  }

  private static byte[] privateKey() throws Exception {
    char[] password = TestCertificate.PASSWORD.toCharArray();
    return KeyStore.getInstance(certificate.keyStore().toFile(), password)
        .getKey("key", password)
        .getEncoded();
  }

  private static String pem(String label, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(bytes), label);
  }

  @Test
  void showsAKeyFromAStoreOrFromPem() throws Exception {
    assertThatThrownBy(TlsSettingsTest::call).isInstanceOf(RegistryUnavailableException.class);
    call(
        "keystore.location",
        "" + certificate.keyStore(),
        "keystore.password",
        TestCertificate.PASSWORD);

    String key = pem("PRIVATE KEY", privateKey());
    String chain = Files.readString(certificate.pem());
    call("keystore.type", "PEM", "keystore.key", key, "keystore.certificate.chain", chain);
    call(
        "keystore.type",
        "PEM",
        "keystore.location",
        "" + Files.writeString(folder.resolve("key.pem"), key + chain));
  }

  @Test
  void decryptsAPemKey() throws Exception {
    String algorithm = "PBEWithSHA1AndDESede";
    Cipher cipher = Cipher.getInstance(algorithm);
    cipher.init(
        Cipher.ENCRYPT_MODE,
        SecretKeyFactory.getInstance(algorithm)
            .generateSecret(new PBEKeySpec("k3y".toCharArray())));
    byte[] encrypted =
        new EncryptedPrivateKeyInfo(cipher.getParameters(), cipher.doFinal(privateKey()))
            .getEncoded();
    String text = pem("ENCRYPTED PRIVATE KEY", encrypted) + Files.readString(certificate.pem());
    String file = Files.writeString(folder.resolve("encrypted.pem"), text).toString();

    call("keystore.type", "PEM", "keystore.location", file, "key.password", "k3y");
    assertThatThrownBy(
            () -> call("keystore.type", "PEM", "keystore.location", file, "key.password", "wr0ng"))
        .isInstanceOf(ConfigException.class)
        .hasMessageNotContaining("wr0ng");
  }

  @Test
  void namesAStoreThatIsMissing() {
    assertThatThrownBy(() -> call("keystore.location", "" + folder.resolve("none.p12")))
        .isInstanceOf(ConfigException.class)
        .hasMessageEndingWith("none.p12: no such file");
  }
}
