package dev.wayfield.kafka.registry;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.wayfield.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;

/** A key and its self-signed certificate, made for one run of the tests. */
public record TestCertificate(Path keyStore, Path pem) {
  public static final String PASSWORD = "st0re-s3cret";

  /** {@code host} is such as {@code dns:localhost} or {@code ip:127.0.0.1}. */
  public static TestCertificate make(Path folder, String name, String host) throws Exception {
    var made = new TestCertificate(folder.resolve(name + ".p12"), folder.resolve(name + ".pem"));
    var keytool =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.command().addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "key"));
    keytool.command().addAll(List.of("-dname", "CN=" + name, "-ext", "san=" + host));
    keytool.command().addAll(List.of("-storepass", PASSWORD, "-keystore", "" + made.keyStore));
    Program.run(keytool);
    String text = Base64.getMimeEncoder().encodeToString(made.certificate().getEncoded());
    Files.writeString(
        made.pem, "-----BEGIN CERTIFICATE-----\n" + text + "\n-----END CERTIFICATE-----\n");
    return made;
  }

  /** Kafka's settings for showing it, each after {@code prefix}. */
  public Map<String, String> shown(String prefix) {
    return Map.of(
        prefix + "ssl.keystore.type",
        "PKCS12",
        prefix + "ssl.keystore.location",
        keyStore.toString(),
        prefix + "ssl.keystore.password",
        PASSWORD);
  }

  /** Kafka's settings for trusting it and no other. */
  public Map<String, String> trusted(String prefix) {
    return Map.of(
        prefix + "ssl.truststore.type", "PEM", prefix + "ssl.truststore.location", pem.toString());
  }

  /** A server on loopback that shows this certificate, and lets callers show {@code callers}. */
  public HttpsServer newServer(TestCertificate callers) throws Exception {
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(load(), PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(callers.load());
    var tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    var server = HttpsServer.create(FakeServer.ANY_PORT, 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters asking = tls.getDefaultSSLParameters();
            asking.setWantClientAuth(true);
            parameters.setSSLParameters(asking);
          }
        });
    return server;
  }

  private Certificate certificate() throws Exception {
    return load().getCertificate("key");
  }

  private KeyStore load() throws Exception {
    return KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
  }
}
