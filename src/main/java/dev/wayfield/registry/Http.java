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
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** One HTTP exchange, with the configured timeouts and TLS. */
final class Http {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_REPLY_BYTES = 16 << 20;

  /** The caller waits on another thread, since no timeout of a socket bounds a whole exchange. */
  private static final Executor THREADS =
      task -> {
        var thread = new Thread(task, "wayfield-registry");
        thread.setDaemon(true);
        thread.start();
      };

  /**
   * A reply. Its body is missing if it was not JSON, as when a proxy answered.
   *
   * @param dateMs the server's time to the second, or 0 if it gave none
   */
  record Reply(int status, JsonNode body, long dateMs) {
    boolean isOk() {
      return status / 100 == 2;
    }

    boolean isRefusalOfCredentials() {
      return status == 401 || status == 403;
    }

    String describe() {
      // Some gateways quote the credentials that they refuse.
      String message = isRefusalOfCredentials() ? "" : body.path("message").asText("");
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
      throw new ConfigException(
          "The schema.registry.ssl settings do not work: " + SettingFaults.reason(e));
    }
  }

  /** Ends by the deadline, also if a name takes long to resolve or the reply only trickles in. */
  Reply exchange(
      String method,
      String url,
      Map<String, String> headers,
      @Nullable String body,
      long deadlineNanos)
      throws IOException {
    HttpURLConnection connection = open(url);
    connection.setRequestMethod(method);
    headers.forEach(connection::setRequestProperty);
    var exchange = new FutureTask<>(() -> exchange(connection, body));
    THREADS.execute(exchange);
    try {
      return exchange.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      THREADS.execute(connection::disconnect);
      throw new SocketTimeoutException("no answer in time");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private static Reply exchange(HttpURLConnection connection, @Nullable String body)
      throws IOException {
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
      return new Reply(status, JSON.readTree(reply), connection.getDate());
    } catch (JsonProcessingException e) {
      return new Reply(status, MissingNode.getInstance(), connection.getDate());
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
