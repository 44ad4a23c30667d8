package dev.wayfield.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** One HTTP exchange, with the configured timeouts and TLS. */
final class Http {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_REPLY_BYTES = 16 << 20;

  /** A reply. Its body is missing if it was not JSON, as when a proxy answered. */
  record Reply(int status, JsonNode body) {
    boolean isOk() {
      return status / 100 == 2;
    }

    String describe() {
      String message = body.path("message").asText("");
      return "HTTP " + status + (message.isEmpty() ? "" : ", " + message);
    }
  }

  private final int connectTimeoutMs;
  private final int readTimeoutMs;
  private final @Nullable SSLSocketFactory sockets;
  private final boolean checksHostName;

  Http(RegistrySettings settings) {
    // Confluent's 60 s would outlast a Streams transaction many times over.
    connectTimeoutMs = settings.number("http.connect.timeout.ms", 2000);
    readTimeoutMs = settings.number("http.read.timeout.ms", 2000);
    Map<String, Object> tls = settings.tls();
    sockets = tls.isEmpty() ? null : socketsFor(tls);
    checksHostName = !"".equals(tls.get("ssl.endpoint.identification.algorithm"));
  }

  /** Kafka's own reader of these settings knows JKS, PKCS12 and PEM stores. */
  private static SSLSocketFactory socketsFor(Map<String, Object> tls) {
    try (var engines = new DefaultSslEngineFactory()) {
      engines.configure(new ConfigDef().withClientSslSupport().parse(tls));
      return engines.sslContext().getSocketFactory();
    } catch (KafkaException e) {
      throw new ConfigException("The schema.registry.ssl settings do not work: " + e.getMessage());
    }
  }

  /** Posts {@code body}, or with none, gets. */
  Reply exchange(String url, Map<String, String> headers, @Nullable String body)
      throws IOException {
    HttpURLConnection connection = open(url);
    headers.forEach(connection::setRequestProperty);
    if (body != null) {
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body.getBytes(UTF_8));
      }
    }
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      byte[] reply = in == null ? new byte[0] : in.readNBytes(MAX_REPLY_BYTES);
      return new Reply(status, JSON.readTree(reply));
    } catch (JsonProcessingException e) {
      return new Reply(status, MissingNode.getInstance());
    }
  }

  private HttpURLConnection open(String url) throws IOException {
    var connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
    connection.setConnectTimeout(connectTimeoutMs);
    connection.setReadTimeout(readTimeoutMs);
    // Credentials go to the configured servers and nowhere else.
    connection.setInstanceFollowRedirects(false);
    if (sockets != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(sockets);
      if (!checksHostName) {
        secure.setHostnameVerifier((host, session) -> true);
      }
    }
    return connection;
  }
}
