package dev.wayfield.tools.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import javax.net.ssl.SSLPeerUnverifiedException;

/** TLS and authentication in front of a registry, with an OAuth issuer at {@code /token}. */
public final class RegistryGate implements AutoCloseable {
  public static final String USER_INFO = "fleet:" + SecuredCluster.PASSWORD;
  public static final String TOKEN = "t0ken-s3cret";

  private static final String BASIC =
      "Basic " + Base64.getEncoder().encodeToString(USER_INFO.getBytes(UTF_8));
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final HttpsServer server;
  private final String registryUrl;

  RegistryGate(HttpsServer server, String registryUrl) {
    this.server = server;
    this.registryUrl = registryUrl;
    server.createContext("/", this::pass);
    server.createContext("/token", RegistryGate::issue);
    server.start();
  }

  public String url() {
    return "https://" + Loopback.HOST + ":" + server.getAddress().getPort();
  }

  private static void issue(HttpExchange exchange) throws IOException {
    boolean known = BASIC.equals(exchange.getRequestHeaders().getFirst("Authorization"));
    reply(exchange, known ? 200 : 401, known ? "{\"access_token\":\"" + TOKEN + "\"}" : "{}");
  }

  private void pass(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    String shown = exchange.getRequestHeaders().getFirst("Authorization");
    if (!BASIC.equals(shown) && !("Bearer " + TOKEN).equals(shown) && !hasCertificate(exchange)) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"registry\"");
      reply(exchange, 401, "{\"error_code\":401,\"message\":\"Not " + shown + "\"}");
      return;
    }
    var request =
        HttpRequest.newBuilder(URI.create(registryUrl + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), BodyPublishers.ofByteArray(body));
    var answer = HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join();
    reply(exchange, answer.statusCode(), answer.body());
  }

  private static boolean hasCertificate(HttpExchange exchange) {
    try {
      return ((HttpsExchange) exchange).getSSLSession().getPeerCertificates().length > 0;
    } catch (SSLPeerUnverifiedException e) {
      return false;
    }
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
