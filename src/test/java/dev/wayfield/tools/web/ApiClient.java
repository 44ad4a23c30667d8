package dev.wayfield.tools.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Calls a server with the JDK's client, and holds every response to the server's OpenAPI document.
 */
final class ApiClient {
  static final ObjectMapper JSON = new ObjectMapper();
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Response(int status, JsonNode json) {
    String error() {
      return json.path("error").asText();
    }
  }

  final JsonNode document;
  final ApiContract contract;
  private final URI root;

  ApiClient(Viewer server) throws IOException {
    root = server.address();
    document = HttpCall.get(server, "/api/openapi.json").json();
    contract = new ApiContract(document);
  }

  /** Parses JSON with ' for ". */
  static JsonNode json(String text) {
    return parse(text.replace('\'', '"'));
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Response get(String path, String... headers) {
    return send(request(path, headers)).join();
  }

  /** Sends JSON with ' for ". What the server takes must be valid by the document too. */
  Response post(String path, String json, String... headers) {
    Response response = postAsync(path, json, headers).join();
    if (response.status < 300 && headers.length == 0) {
      contract.checkRequest(URI.create(path).getPath(), json(json));
    }
    return response;
  }

  CompletableFuture<Response> postAsync(String path, String json, String... headers) {
    return send(request(path, headers).POST(BodyPublishers.ofString(json.replace('\'', '"'))));
  }

  Response post(String path, byte[] body) {
    return send(request(path).POST(BodyPublishers.ofByteArray(body))).join();
  }

  /** Uploads texts as multipart/form-data, given each one's file name and then its content. */
  Response upload(String query, String... namesAndTexts) {
    var body = new StringBuilder();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      body.append(
          "--cut\r\nContent-Disposition: form-data; name=\"files\"; filename=\"%s\"\r\n\r\n%s\r\n"
              .formatted(namesAndTexts[i], namesAndTexts[i + 1]));
    }
    return send(request("/api/maps?" + query, "Content-Type", "multipart/form-data; boundary=cut")
            .POST(BodyPublishers.ofString(body + "--cut--\r\n")))
        .join();
  }

  HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(root.resolve(path)).timeout(Duration.ofMinutes(2));
    return headers.length == 0 ? request : request.headers(headers);
  }

  private CompletableFuture<Response> send(HttpRequest.Builder builder) {
    HttpRequest request = builder.build();
    return HTTP.sendAsync(request, BodyHandlers.ofString())
        .thenApply(
            response -> {
              String type = response.headers().firstValue("Content-Type").orElseThrow();
              JsonNode body =
                  type.contains("json")
                      ? parse(response.body())
                      : JSON.valueToTree(response.body());
              contract.checkResponse(
                  request.method(), request.uri().getPath(), response.statusCode(), type, body);
              return new Response(response.statusCode(), body);
            });
  }
}
