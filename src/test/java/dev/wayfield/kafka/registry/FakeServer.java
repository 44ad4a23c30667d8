package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A server on loopback that answers as a test tells it to, and notes what it was asked. */
final class FakeServer implements AutoCloseable {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  record Call(String uri, String authorization, String body) {}

  record Reply(int status, String body) {}

  final List<Call> calls = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  FakeServer(Function<Call, Reply> script) throws IOException {
    this(HttpServer.create(ANY_PORT, 0), script);
  }

  FakeServer(HttpServer server, Function<Call, Reply> script) {
    this.server = server;
    server.createContext("/", exchange -> answer(exchange, script));
    server.start();
  }

  private void answer(HttpExchange exchange, Function<Call, Reply> script) throws IOException {
    try (exchange) {
      var call =
          new Call(
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders().getFirst("Authorization"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      calls.add(call);
      Reply reply = script.apply(call);
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
