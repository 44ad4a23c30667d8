package dev.wayfield.kafka.io;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.kafka.BootstrapServers;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Writes each event to its topic, keyed by its agent or map, or by a query's id. Thread-safe. */
public final class EventSender implements AutoCloseable {
  /** Leaves room for names and Kafka's framing under the default limit of 1 MiB. */
  private static final int MAX_CHANGE_BYTES = 900_000;

  /** How long {@link #close} waits for brokers that refuse connections to come back. */
  private static final Duration CLOSE_TIMEOUT_IF_DOWN = Duration.ofSeconds(5);

  private final String changesTopic;
  private final String positionsTopic;
  private final String requestsTopic;
  private final String queriesTopic;
  private final String actionsTopic;
  private final BootstrapServers servers;
  private final AtomicInteger unacknowledged = new AtomicInteger();
  private final Serializer<MapChange> changes;
  private final Serializer<AgentPosition> positions;
  private final Serializer<RouteRequest> requests;
  private final Serializer<Query> queries;
  private final Serializer<VehicleActions> actions;
  private final Producer<String, byte[]> producer;

  public EventSender(Map<String, Object> producerSettings, SerdeFactory serdes, String prefix) {
    changesTopic = EventTopic.MAP_CHANGES.withPrefix(prefix);
    positionsTopic = EventTopic.AGENT_POSITIONS.withPrefix(prefix);
    requestsTopic = EventTopic.ROUTE_REQUESTS.withPrefix(prefix);
    queriesTopic = EventTopic.QUERIES.withPrefix(prefix);
    actionsTopic = EventTopic.VEHICLE_ACTIONS.withPrefix(prefix);
    actions = serdes.forType(VehicleActions.class).serializer();
    changes = serdes.forType(MapChange.class).serializer();
    positions = serdes.forType(AgentPosition.class).serializer();
    requests = serdes.forType(RouteRequest.class).serializer();
    queries = serdes.forType(Query.class).serializer();
    servers = new BootstrapServers(producerSettings);
    producer =
        new KafkaProducer<>(producerSettings, new StringSerializer(), new ByteArraySerializer());
  }

  /**
   * Sends a map change, a position, a request, a query or a vehicle's actions. The future completes
   * on the producer's thread, where nothing may block, with the offset of the event's last record.
   */
  public CompletableFuture<RecordMetadata> send(EventRecord event) {
    if (event instanceof MapChange change) {
      return sendChange(change);
    }
    if (event instanceof AgentPosition position) {
      return write(record(positionsTopic, position.getAgent(), positions, position));
    }
    if (event instanceof RouteRequest request) {
      return write(record(requestsTopic, request.getAgent(), requests, request));
    }
    if (event instanceof Query query) {
      return write(record(queriesTopic, query.getId(), queries, query));
    }
    if (event instanceof VehicleActions list) {
      return write(record(actionsTopic, list.getAgent(), actions, list));
    }
    throw new IllegalArgumentException(
        "A " + event.getSchema().getName() + " is an answer, which only the service sends.");
  }

  // Synchronized, so that no other change of ours gets between the parts of one.
  private synchronized CompletableFuture<RecordMetadata> sendChange(MapChange change) {

    ProducerRecord<String, byte[]> whole = record(changesTopic, change.getMap(), changes, change);
    if (whole.value().length <= MAX_CHANGE_BYTES || change.getPart() != null) {
      return write(whole);
    }
    CompletableFuture<RecordMetadata> all = CompletableFuture.completedFuture(null);
    String id = change.getId() == null ? UUID.randomUUID().toString() : change.getId();
    for (Part part : ByteParts.cut(Gzip.pack(whole.value()), MAX_CHANGE_BYTES)) {
      var carrier = MapChange.newBuilder().setMap(change.getMap()).setId(id).setPart(part).build();
      var written = write(record(changesTopic, change.getMap(), changes, carrier));
      all = all.thenCombine(written, (earlier, last) -> last);
    }
    return all;
  }

  /** A record with the headers that the serializer wants. */
  public static <T> ProducerRecord<String, byte[]> record(
      String topic, @Nullable String key, Serializer<T> serializer, T event) {
    // Kafka has no public way to make empty headers but through a record.
    Headers headers = new ProducerRecord<>(topic, null).headers();
    byte[] value = serializer.serialize(topic, headers, event);
    return new ProducerRecord<>(topic, null, key, value, headers);
  }

  private CompletableFuture<RecordMetadata> write(ProducerRecord<String, byte[]> record) {
    var written = new CompletableFuture<RecordMetadata>();
    unacknowledged.incrementAndGet();
    try {
      var unused =
          producer.send(
              record,
              (metadata, failure) -> {
                unacknowledged.decrementAndGet();
                if (failure == null) {
                  written.complete(metadata);
                } else {
                  written.completeExceptionally(failure);
                }
              });
    } catch (RuntimeException neverQueued) {
      unacknowledged.decrementAndGet();
      throw neverQueued;
    }
    return written;
  }

  /** Waits until every future from {@link #send} so far is complete. */
  public void flush() {
    producer.flush();
  }

  /** Sends what is buffered. Slow brokers get the producer's {@code delivery.timeout.ms} for it. */
  @Override
  public void close() {
    if (unacknowledged.get() > 0 && servers.areAllDown()) {
      producer.close(CLOSE_TIMEOUT_IF_DOWN);
    } else {
      producer.close();
    }
  }
}
