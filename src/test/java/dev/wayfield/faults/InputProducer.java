package dev.wayfield.faults;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.registry.PlainSchema;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends the load through any outage. Faults can change its schema ids and its timestamps. */
final class InputProducer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Cluster cluster;
  private final Consumer<Exception> onFailure;
  private final Producer<String, byte[]> producer;
  private final Map<String, Serializer<EventRecord>> serializerByTopic = new ConcurrentHashMap<>();
  private volatile Integer requestSchemaId;
  private volatile Duration recordAge = Duration.ZERO;
  private volatile @Nullable Path releasedSchemas;
  private int addedFields;

  InputProducer(Cluster cluster, Consumer<Exception> onFailure) {
    this.cluster = cluster;
    this.onFailure = onFailure;
    Map<String, Object> settings = cluster.producerSettings();
    settings.putAll(Map.of("max.block.ms", 600_000, "delivery.timeout.ms", 600_000));
    producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
  }

  void send(EventRecord event) {
    String topic = topicOf(event);
    byte[] value =
        serializerByTopic
            .computeIfAbsent(topic, first -> serializerFor(topic, event))
            .serialize(topic, event);
    Integer id = requestSchemaId;
    if (id != null && event instanceof RouteRequest) {
      ByteBuffer.wrap(value).putInt(1, id);
    }
    String key =
        event instanceof Query
            ? null
            : (String) event.get(event instanceof MapChange ? "map" : "agent");
    long timestamp = System.currentTimeMillis() - recordAge.toMillis();
    var unused =
        producer.send(
            new ProducerRecord<>(topic, null, timestamp, key, value),
            (place, failure) -> {
              if (failure != null) {
                onFailure.accept(failure);
              }
            });
  }

  private String topicOf(EventRecord event) {
    Topics topics = cluster.topics();
    if (event instanceof MapChange) {
      return topics.mapChanges();
    }
    if (event instanceof Query) {
      return topics.queries();
    }
    return event instanceof RouteRequest ? topics.routeRequests() : topics.agentPositions();
  }

  void flush() {
    producer.flush();
  }

  void setRecordAge(Duration age) {
    recordAge = age;
  }

  /** Returns the id of a request schema with one more field, whose only value takes no bytes. */
  int registerNewRequestSchema() throws IOException, InterruptedException {
    var schema =
        (ObjectNode) JSON.readTree(PlainSchema.of(RouteRequest.getClassSchema()).toString());
    ObjectNode field = schema.withArray("fields").addObject();
    field.put("name", "added" + addedFields++).put("type", "null").putNull("default");
    return register(cluster.topics().routeRequests(), schema.toString());
  }

  private int register(String topic, String schema) throws IOException, InterruptedException {
    String url =
        "%s/subjects/%s-value/versions"
            .formatted(cluster.settings().get("schema.registry.url"), topic);
    String body = JSON.writeValueAsString(Map.of("schema", schema));
    HttpRequest post =
        HttpRequest.newBuilder(URI.create(url))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    var reply = HttpClient.newHttpClient().send(post, HttpResponse.BodyHandlers.ofString());
    return JSON.readTree(reply.body()).required("id").asInt();
  }

  /** Writes with the schemas in this folder, as a client of that release does; null for today's. */
  void useSchemas(@Nullable Path folder) {
    releasedSchemas = folder;
    forgetSchemaIds();
  }

  void useRequestSchema(int id) {
    requestSchemaId = id;
  }

  /** Registers its schemas again with the next records, as a client does after a restart. */
  void forgetSchemaIds() {
    requestSchemaId = null;
    serializerByTopic.clear();
  }

  @SuppressWarnings("unchecked") // It is only given events of that class.
  private Serializer<EventRecord> serializerFor(String topic, EventRecord event) {
    Path folder = releasedSchemas;
    if (folder == null) {
      return (Serializer<EventRecord>) cluster.serde(event.getClass()).serializer();
    }
    try {
      Schema released =
          new Schema.Parser().parse(folder.resolve(event.getSchema().getName() + ".avsc").toFile());
      return new ReleasedSerializer(released, register(topic, released.toString()));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
