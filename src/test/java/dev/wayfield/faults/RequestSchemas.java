package dev.wayfield.faults;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.EventSerdes;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.registry.PlainSchema;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;

/** The usual serdes, but requests can go over to a schema that no instance has met. */
final class RequestSchemas implements EventSerdes {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Cluster cluster;
  private volatile Integer newerId;
  private int upgrades;

  RequestSchemas(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Returns the id of a schema with one more field, whose only value takes no bytes. */
  int registerNewer() throws IOException, InterruptedException {
    var schema =
        (ObjectNode) JSON.readTree(PlainSchema.of(RouteRequest.getClassSchema()).toString());
    ObjectNode field = schema.withArray("fields").addObject();
    field.put("name", "added" + upgrades++).put("type", "null").putNull("default");
    String url =
        "%s/subjects/%s-value/versions"
            .formatted(
                cluster.settings().get("schema.registry.url"), cluster.topics().routeRequests());
    String body = JSON.writeValueAsString(Map.of("schema", schema.toString()));
    HttpRequest post =
        HttpRequest.newBuilder(URI.create(url))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    var reply = HttpClient.newHttpClient().send(post, HttpResponse.BodyHandlers.ofString());
    return JSON.readTree(reply.body()).required("id").asInt();
  }

  void writeWith(int id) {
    newerId = id;
  }

  @Override
  public <T extends EventRecord> Serde<T> forType(Class<T> type) {
    Serde<T> usual = cluster.serde(type);
    Serializer<T> serializer =
        (topic, event) -> {
          byte[] value = usual.serializer().serialize(topic, event);
          if (event instanceof RouteRequest && newerId != null) {
            ByteBuffer.wrap(value).putInt(1, newerId);
          }
          return value;
        };
    return Serdes.serdeFrom(serializer, usual.deserializer());
  }
}
