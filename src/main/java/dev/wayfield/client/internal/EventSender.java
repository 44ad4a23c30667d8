package dev.wayfield.client.internal;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.Parts;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes events to their topics as they are, keyed as the contract asks. For many threads. */
public final class EventSender implements AutoCloseable {
  /** Leaves room for names and Kafka's framing under the default limit of 1 MiB. */
  private static final int MAX_CHANGE_BYTES = 900_000;

  private final Topics topics;
  private final Serializer<MapChange> changes;
  private final Serializer<AgentPosition> positions;
  private final Serializer<RouteRequest> requests;
  private final Producer<String, byte[]> producer;

  public EventSender(Cluster cluster) {
    topics = cluster.topics();
    changes = cluster.serde(MapChange.class).serializer();
    positions = cluster.serde(AgentPosition.class).serializer();
    requests = cluster.serde(RouteRequest.class).serializer();
    producer =
        new KafkaProducer<>(
            cluster.producerSettings(), new StringSerializer(), new ByteArraySerializer());
  }

  /**
   * Sends a map change, a position or a request. The future completes on the producer's thread,
   * where nothing may block, with the place of the event's last record.
   */
  public CompletableFuture<RecordMetadata> send(EventRecord event) {
    if (event instanceof MapChange change) {
      return sendChange(change);
    }
    if (event instanceof AgentPosition position) {
      return write(record(topics.agentPositions(), position.getAgent(), positions, position));
    }
    if (event instanceof RouteRequest request) {
      return write(record(topics.routeRequests(), request.getAgent(), requests, request));
    }
    throw new IllegalArgumentException(
        "A " + event.getSchema().getName() + " is an answer, which only the service sends.");
  }

  // Synchronized, so that no other change of ours gets between the parts of one.
  private synchronized CompletableFuture<RecordMetadata> sendChange(MapChange change) {
    String topic = topics.mapChanges();
    ProducerRecord<String, byte[]> whole = record(topic, change.getMap(), changes, change);
    if (whole.value().length <= MAX_CHANGE_BYTES || change.getPart() != null) {
      return write(whole);
    }
    CompletableFuture<RecordMetadata> all = CompletableFuture.completedFuture(null);
    String id = change.getId() == null ? UUID.randomUUID().toString() : change.getId();
    for (Part part : Parts.cut(Gzip.pack(whole.value()), MAX_CHANGE_BYTES)) {
      var carrier = new MapChange(change.getMap(), id, null, null, List.of(), false, part);
      var written = write(record(topic, change.getMap(), changes, carrier));
      all = all.thenCombine(written, (earlier, last) -> last);
    }
    return all;
  }

  private static <T> ProducerRecord<String, byte[]> record(
      String topic, String key, Serializer<T> serializer, T event) {
    Headers headers = new RecordHeaders();
    byte[] value = serializer.serialize(topic, headers, event);
    return new ProducerRecord<>(topic, null, key, value, headers);
  }

  private CompletableFuture<RecordMetadata> write(ProducerRecord<String, byte[]> record) {
    var written = new CompletableFuture<RecordMetadata>();
    var unused =
        producer.send(
            record,
            (place, failure) -> {
              if (failure == null) {
                written.complete(place);
              } else {
                written.completeExceptionally(failure);
              }
            });
    return written;
  }

  /** Waits until every future from {@link #send} so far is complete. */
  public void flush() {
    producer.flush();
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
