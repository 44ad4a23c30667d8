package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;

/** Calls to a cluster's registry that owe nothing to Wayfield's own registry client. */
final class Subjects {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Subjects() {}

  static String registryOf(Cluster cluster) {
    return cluster.settings().get("schema.registry.url").toString();
  }

  /** Returns the schema's id. */
  static int register(Cluster cluster, String topic, String schema)
      throws IOException, InterruptedException {
    String body = JSON.writeValueAsString(Map.of("schema", schema));
    return call(versions(cluster, topic).POST(BodyPublishers.ofString(body))).get("id").asInt();
  }

  static int versionCount(Cluster cluster, String topic) throws IOException, InterruptedException {
    return call(versions(cluster, topic)).size();
  }

  private static HttpRequest.Builder versions(Cluster cluster, String topic) {
    Tools.requireUnsecured(cluster);
    String url = "%s/subjects/%s-value/versions".formatted(registryOf(cluster), topic);
    return HttpRequest.newBuilder(URI.create(url))
        .header("Content-Type", "application/vnd.schemaregistry.v1+json");
  }

  private static JsonNode call(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    var reply = HTTP.send(request.build(), BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return JSON.readTree(reply.body());
  }
}
