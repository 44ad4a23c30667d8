package dev.wayfield.streams;

import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A deployment on a real broker, as a test sees it: events in, and every committed answer out. */
public final class TestDeployment implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  public final Cluster cluster;
  final List<TopicReader.Received> received = new ArrayList<>();

  private final ServiceOptions options;
  private final List<WayfieldService> instances = new ArrayList<>();
  private final EventSender sender;
  private final TopicReader reader;
  private final Producer<byte[], byte[]> rawProducer;

  public TestDeployment(ServiceOptions options) {
    this(SharedCluster.withFreshPrefix(), options);
  }

  public TestDeployment(Cluster cluster, ServiceOptions options) {
    this.cluster = cluster;
    this.options = options;
    WayfieldService.setUp(cluster, options);
    sender = EventClients.sender(cluster);
    reader =
        EventClients.reader(
            cluster, EventTopic.outputs(cluster.topics().prefix()), TopicReader.Start.BEGINNING);
    rawProducer =
        new KafkaProducer<>(
            cluster.producerSettings(), new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Starts an instance with a state folder of its own, which is empty. */
  public WayfieldService start(Path parent) {
    WayfieldService instance = startWithoutWaiting(parent);
    waitUntil(instance::isReady);
    return instance;
  }

  public WayfieldService startWithoutWaiting(Path parent) {
    String state = parent.resolve(UUID.randomUUID().toString()).toString();
    var instance = WayfieldService.start(cluster.withSettings(Map.of("state.dir", state)), options);
    instances.add(instance);
    return instance;
  }

  /** Returns the version that the last event has, if it is a map change. */
  public long send(EventRecord... events) {
    long offset = -1;
    for (EventRecord event : events) {
      offset = sender.send(event).join().offset();
    }
    return offset + 1;
  }

  public void sendWithoutWaiting(EventRecord event) {
    var unused = sender.send(event);
  }

  public RecordMetadata sendRaw(ProducerRecord<byte[], byte[]> record) throws Exception {
    return rawProducer.send(record).get();
  }

  /** Leaves a transaction open on a topic, as an instance does that is lost. */
  public Producer<byte[], byte[]> openTransaction(String id, String topic) throws Exception {
    Map<String, Object> settings = cluster.producerSettings();
    settings.put("transactional.id", id);
    settings.put("transaction.timeout.ms", 600_000);
    settings.put("max.block.ms", 60_000);
    var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(topic, new byte[1], null)).get();
    return producer;
  }

  /** Sends a change, and waits for its status. */
  public MapStatus apply(MapChange change) {
    if (change.getId() == null) {
      change.setId(UUID.randomUUID().toString());
    }
    send(change);
    return first(MapStatus.class, status -> change.getId().equals(status.getChange()));
  }

  /** Waits for a full path of the request with this id. */
  public FullPath path(String request, long seq) {
    return first(FullPath.class, path -> request.equals(path.getRequest()) && path.getSeq() == seq);
  }

  public NextStep step(String request, long seq) {
    return first(NextStep.class, step -> request.equals(step.getRequest()) && step.getSeq() == seq);
  }

  public <T> T first(Class<T> type, Predicate<T> wanted) {
    waitUntil(() -> !seen(type, wanted).isEmpty());
    return seen(type, wanted).get(0);
  }

  public <T> List<T> seen(Class<T> type, Predicate<T> wanted) {
    return received.stream()
        .map(TopicReader.Received::event)
        .filter(type::isInstance)
        .map(type::cast)
        .filter(wanted)
        .toList();
  }

  /** Reads answers until the condition holds. */
  public void waitUntil(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .dontCatchUncaughtExceptions()
        .until(
            () -> {
              received.addAll(reader.poll(Duration.ofMillis(20)));
              return condition.call();
            });
  }

  @Override
  public void close() {
    instances.forEach(WayfieldService::close);
    sender.close();
    rawProducer.close();
    reader.close();
  }
}
