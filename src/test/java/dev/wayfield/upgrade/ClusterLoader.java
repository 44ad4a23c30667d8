package dev.wayfield.upgrade;

import static dev.wayfield.kafka.KafkaFutures.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.kafka.admin.TopicSpec;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TopicSetup;
import dev.wayfield.upgrade.ClusterDump.Log;
import dev.wayfield.upgrade.ClusterDump.Message;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes a {@link ClusterDump} to an empty registry, and to a prefix that has no topics yet. */
final class ClusterLoader {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, String> TOPIC_BY_RECORD =
      Map.ofEntries(
          Map.entry("MapChange", ClusterDump.MAP_CHANGES),
          Map.entry("AgentPosition", ClusterDump.POSITIONS),
          Map.entry("RouteRequest", ClusterDump.REQUESTS),
          Map.entry("Relayed", ClusterDump.RELAY),
          Map.entry("JournalEntry", ClusterDump.JOURNAL),
          Map.entry("CheckpointPiece", ClusterDump.CHECKPOINTS),
          Map.entry("NextStep", "next-steps"),
          Map.entry("FullPath", "full-paths"),
          Map.entry("Query", "queries"),
          Map.entry("QueryAnswer", "query-answers"),
          Map.entry("MapStatus", "map-status"),
          Map.entry("DeadLetter", "dead-letters"));

  private final Cluster cluster;
  private final Admin admin;
  private final Producer<String, byte[]> producer;

  private ClusterLoader(Cluster cluster, Admin admin, Producer<String, byte[]> producer) {
    this.cluster = cluster;
    this.admin = admin;
    this.producer = producer;
  }

  static void load(ClusterDump dump, Cluster cluster) throws Exception {
    register(dump.schemas(), cluster);
    Map<String, Object> settings = cluster.producerSettings();
    // A new partition may refuse the first batch. If it took the second, the first could never
    // follow.
    settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    try (Admin admin = Admin.create(cluster.adminSettings());
        var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
      var loader = new ClusterLoader(cluster, admin, producer);
      loader.createTopics(dump);
      for (String topic : dump.inputs()) {
        List<Log> logs = dump.topic(topic);
        for (int partition = 0; partition < logs.size(); partition++) {
          loader.loadInput(
              new TopicPartition(cluster.topics().prefixed(topic), partition), logs.get(partition));
        }
      }
      for (String topic : ClusterDump.ARCHIVES) {
        loader.loadArchive(topic, dump.topics().getOrDefault(topic, List.of()));
      }
      for (var store : dump.stores().entrySet()) {
        loader.loadChangelog(store.getKey(), store.getValue());
      }
    }
  }

  /** Release 0.1.0 had no topics for queries. */
  private void createTopics(ClusterDump dump) {
    DeploymentSpec today =
        TopicSetup.spec(
            cluster,
            ServiceOptions.DEFAULTS.withPartitions(dump.topic(ClusterDump.JOURNAL).size()));
    Set<String> lacking =
        dump.inputs().contains(ClusterDump.QUERIES)
            ? Set.of()
            : Set.of(cluster.topics().queries(), cluster.topics().queryAnswers());
    List<TopicSpec> topics =
        today.topics().stream().filter(topic -> !lacking.contains(topic.name())).toList();
    TopicSetup.createMissing(
        new DeploymentSpec(cluster, today.partitions(), topics, today.transactionalIdPrefix()),
        admin);
  }

  /** The records name their schemas by id, so each schema must get the id that it had. */
  private static void register(SortedMap<Integer, String> schemas, Cluster cluster)
      throws IOException, InterruptedException {
    HttpClient http = HttpClient.newHttpClient();
    for (var schema : schemas.entrySet()) {
      String topic = TOPIC_BY_RECORD.get(new Schema.Parser().parse(schema.getValue()).getName());
      URI uri =
          URI.create(
              "%s/subjects/%s-value/versions"
                  .formatted(
                      cluster.settings().get("schema.registry.url"),
                      cluster.topics().prefixed(topic)));
      var body =
          HttpRequest.BodyPublishers.ofString(
              JSON.writeValueAsString(Map.of("schema", schema.getValue())));
      String reply =
          http.send(
                  HttpRequest.newBuilder(uri).POST(body).build(),
                  HttpResponse.BodyHandlers.ofString())
              .body();
      assertThat(JSON.readTree(reply).path("id").asInt()).as(reply).isEqualTo(schema.getKey());
    }
  }

  /**
   * Gives each record the offset that it had, since map versions and backlogs depend on offsets.
   * Transaction markers left gaps among the older records, so those are replaced by a deleted head.
   */
  private void loadInput(TopicPartition partition, Log log) throws Exception {
    List<Message> all = Stream.concat(log.consumed().stream(), log.unread().stream()).toList();
    int first = all.size() - 1;
    while (first > 0 && all.get(first - 1).offset() == all.get(first).offset() - 1) {
      first--;
    }
    long startOffset = all.get(first).offset();
    assertThat(startOffset)
        .as("the start of %s", partition)
        .isLessThanOrEqualTo(log.committedOffset());

    var filler = new Message(0, null, new byte[0], Map.of());
    send(partition, Collections.nCopies(Math.toIntExact(startOffset), filler));
    send(partition, all.subList(first, all.size()));
    await(admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(startOffset))).all());
    await(
        admin
            .alterConsumerGroupOffsets(
                cluster.serviceGroup(),
                Map.of(partition, new OffsetAndMetadata(log.committedOffset())))
            .all());
  }

  private void loadArchive(String topic, List<Log> logs) throws Exception {
    for (int partition = 0; partition < logs.size(); partition++) {
      send(
          new TopicPartition(cluster.topics().prefixed(topic), partition),
          logs.get(partition).unread());
    }
  }

  private void loadChangelog(String store, List<SortedMap<String, byte[]>> partitions)
      throws Exception {
    for (int partition = 0; partition < partitions.size(); partition++) {
      send(
          new TopicPartition(InternalNames.changelog(cluster, store), partition),
          partitions.get(partition).entrySet().stream()
              .map(
                  entry ->
                      new Message(0, underThisPrefix(entry.getKey()), entry.getValue(), Map.of()))
              .toList());
    }
  }

  /** The key of a handled offset has its topic's whole name. */
  private String underThisPrefix(String key) {
    return key.replace("offset/" + Topics.DEFAULT_PREFIX, "offset/" + cluster.topics().prefix());
  }

  /** The records get today's time, or retention would delete them while the test runs. */
  private void send(TopicPartition partition, List<Message> messages) throws Exception {
    List<Future<RecordMetadata>> sent = new ArrayList<>();
    for (Message message : messages) {
      var record =
          new ProducerRecord<>(
              partition.topic(), partition.partition(), message.key(), message.value());
      message.headers().forEach(record.headers()::add);
      sent.add(producer.send(record));
    }
    for (Future<RecordMetadata> each : sent) {
      each.get();
    }
  }
}
