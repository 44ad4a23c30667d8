package dev.wayfield.tools.embedded;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A schema registry for one machine: Avro only, on loopback, with no authentication. */
public final class DevelopmentRegistry implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String NAME = "schema registry";
  private static final int MAX_BODY_BYTES = 1 << 20;

  private final RegistryApi api;
  private final HttpServer server;
  // A thread for each caller, so that a stalled one holds up no other.
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private DevelopmentRegistry(RegistryApi api, HttpServer server) {
    this.api = api;
    this.server = server;
  }

  /** Serves the schemas in {@code file}, which need not exist yet. Port 0 takes a free one. */
  public static DevelopmentRegistry start(int port, Path file) throws IOException {
    var api = new RegistryApi(new SchemaStore(file));
    HttpServer server;
    try {
      server = HttpServer.create(Loopback.address(port, NAME), 0);
    } catch (IOException e) {
      throw Loopback.cannotListen(port, NAME, e);
    }
    var registry = new DevelopmentRegistry(api, server);
    server.createContext("/", registry::handle);
    server.setExecutor(registry.threads);
    server.start();
    return registry;
  }

  public String url() {
    return "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      int status = 200;
      Object reply;
      try {
        JsonNode body = readBody(exchange);
        reply = reply(exchange.getRequestMethod(), exchange.getRequestURI().getPath(), body);
      } catch (RestError e) {
        status = e.status();
        reply = Map.of("error_code", e.code(), "message", "" + e.getMessage());
      }
      byte[] bytes = JSON.writeValueAsBytes(reply);
      exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private synchronized Object reply(String method, String path, JsonNode body) {
    try {
      return api.reply(method, path, body);
    } catch (IOException e) {
      throw new RestError(50001, "The registry cannot write its file: " + e.getMessage());
    }
  }

  private static JsonNode readBody(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new RestError(413, "The body is over 1 MiB.");
    }
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      throw new RestError(400, "The body is not JSON: " + e.getOriginalMessage());
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
