package dev.wayfield.kafka.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Makes HTTP requests, with the configured TLS. Thread-safe. */
final class RegistryHttp {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_REPLY_BYTES = 16 << 20;

  /** Each client has a thread, so all registries with no settings of their own share one. */
  private static final HttpClient SHARED = newBuilder().build();

  /**
   * A reply. Its body is missing if it was not JSON, as when a proxy answered.
   *
   * @param dateMs the server's time to the second, or 0 if it gave none
   */
  record Reply(int status, JsonNode body, long dateMs) {
    boolean isOk() {
      return status / 100 == 2;
    }

    boolean isNotFound() {
      return status == 404;
    }

    boolean isAccessDenied() {
      return status == 401 || status == 403;
    }

    String describe() {
      // Some gateways quote the credentials that they refuse.
      String message = isAccessDenied() ? "" : body.path("message").asText("");
      return "HTTP " + status + (message.isEmpty() ? "" : ", " + message);
    }
  }

  interface Resolver {
    InetAddress resolve(String host) throws UnknownHostException;
  }

  private final HttpClient client;
  private final Resolver resolver;

  RegistryHttp(RegistrySettings settings, Resolver resolver) {
    this.resolver = resolver;
    int connectTimeoutMs = settings.number("http.connect.timeout.ms", 0);
    Map<String, Object> tls = settings.tls();
    HttpClient.Builder builder = newBuilder();
    if (connectTimeoutMs > 0) {
      builder.connectTimeout(Duration.ofMillis(connectTimeoutMs));
    }
    if (!tls.isEmpty()) {
      new TlsSettings(tls).applyTo(builder);
    }
    client = connectTimeoutMs == 0 && tls.isEmpty() ? SHARED : builder.build();
  }

  /** Redirects are not followed, so credentials go only to the configured servers. */
  private static HttpClient.Builder newBuilder() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .followRedirects(HttpClient.Redirect.NEVER);
  }

  /** Ends by the deadline, also if the reply only trickles in. */
  Reply exchange(
      String method,
      String url,
      Map<String, String> headers,
      @Nullable String body,
      long deadlineNanos)
      throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(withUsableHost(url))
            .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
    headers.forEach(request::header);
    var bytes = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> pending =
        client.sendAsync(
            request.build(),
            BodyHandlers.ofByteArrayConsumer(
                chunk ->
                    chunk
                        .filter(any -> bytes.size() < MAX_REPLY_BYTES)
                        .ifPresent(bytes::writeBytes)));
    try {
      HttpResponse<Void> response =
          pending.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
      return new Reply(response.statusCode(), parse(bytes.toByteArray()), dateMs(response));
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no answer in time");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      pending.cancel(true);
    }
  }

  /** The JDK's client refuses a host name with an underscore, which containers often have. */
  private URI withUsableHost(String url) throws UnknownHostException {
    URI uri = URI.create(url);
    if (uri.getHost() != null) {
      return uri;
    }
    String hostAndPort = uri.getRawAuthority().replaceFirst(".*@", "");
    String host = hostAndPort.replaceFirst(":.*", "");
    String port = hostAndPort.substring(host.length());
    String address = resolver.resolve(host).getHostAddress();
    String literal = address.contains(":") ? "[" + address + "]" : address;
    return URI.create(url.replace(uri.getRawAuthority(), literal + port));
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static long dateMs(HttpResponse<?> response) {
    try {
      String date = response.headers().firstValue("Date").orElse("");
      return DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from).toEpochMilli();
    } catch (DateTimeParseException missingOrMalformed) {
      return 0;
    }
  }
}
