package dev.wayfield.tools.mirror;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapMirrorIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Cluster cluster = SharedCluster.withFreshPrefix();

  @TempDir Path state;

  /** Keeps the maps, and counts what it was given. */
  private static final class Listener implements MapListener {
    final BufferedStore store = new BufferedStore(new MemoryStore());
    final List<Long> versions = new ArrayList<>();
    MapRepository maps;
    int snapshots;

    @Override
    public void onSnapshot(BufferedStore.Snapshot snapshot) {
      maps = new MapRepository(store, snapshot);
      snapshots++;
    }

    @Override
    public void onChange(MapChange change, long version) {
      maps.apply(change, version);
      versions.add(version);
    }
  }

  @Test
  void afterManyEditsAReaderAppliesFewAndNeedsNoHistory() throws Exception {
    long version = 0;
    try (var site = new TestDeployment(cluster, ONE)) {
      site.send(change("'map':'m'," + RING), change("'map':'m'," + closure("spill", 0)));
      site.start(state);
      for (int burst = 0; burst < 20; burst++) {
        sendEdits(5_000);
        version = site.apply(edit(0)).getVersion();
      }
    }
    deleteHistory(cluster);

    var listener = new Listener();
    new MapMirror(cluster, listener).close();

    assertThat(listener.snapshots).isOne();
    assertThat(listener.versions).hasSizeLessThan(1_500);
    assertThat(Cli.runAt(cluster, "map", "show", "m").out())
        .contains("at version " + version, "spill: closes (2,0), since version 2")
        .contains("jam0: factor 2 on (1,0), since version " + version)
        .contains("jam9: factor 11 on (1,0), since version " + (version - 1));
    assertThat(Cli.runAt(cluster, "map", "list", "--json").json())
        .singleElement()
        .satisfies(map -> assertThat(map.get("overlays").asInt()).isEqualTo(11));
  }

  @Test
  void aChangeWhosePartsStraddleASnapshotArrivesWhole() throws Exception {
    MapChange large = largeMap();

    var listener = new Listener();
    ServiceOptions byMap = ServiceOptions.DEFAULTS.withPartitions(3).withPartitionByMap(true);
    try (var site = new TestDeployment(cluster, byMap)) {
      byte[] wire =
          site.cluster
              .serde(MapChange.class)
              .serializer()
              .serialize(site.cluster.topics().mapChanges(), large);
      List<Part> parts = ByteParts.cut(Gzip.pack(wire), 400_000);
      WayfieldService first = site.start(state);
      parts.subList(1, parts.size()).forEach(part -> site.send(carrying(part)));
      site.apply(change("'map':'m'," + RING));
      first.close();
      site.start(state);
      site.apply(edit(0));
      deleteHistory(cluster);

      try (var mirror = new MapMirror(cluster, listener)) {
        assertThat(listener.maps.names()).containsExactly("m");
        long version = site.apply(carrying(parts.get(0))).getVersion();
        pollUntil(mirror, () -> listener.versions.contains(version));
      }
    }

    assertThat(listener.versions).doesNotHaveDuplicates();
    assertThat(listener.maps.describe("large").getDefine()).isEqualTo(large.getDefine());
    assertThat(MapMirror.read(cluster).describe("large").getDefine()).isEqualTo(large.getDefine());
  }

  /**
   * The service's records are copied to other deployments, as compaction or a crash leaves them.
   */
  @Test
  void aReaderSurvivesCompactionAndAnUnfinishedSnapshot() throws Exception {
    long version;
    try (var site = new TestDeployment(cluster, ServiceOptions.DEFAULTS.withPartitions(2))) {
      site.send(change("'map':'m'," + RING), change("'map':'gone'," + RING));
      sendEdits(2_500);
      site.send(change("'map':'gone','remove':true"));
      site.start(state);
      version = site.apply(edit(0)).getVersion();
      site.apply(largeMap());
    }
    List<ConsumerRecord<String, byte[]>> log = snapshotRecords();
    int lastSnapshot = log.stream().map(ConsumerRecord::key).toList().lastIndexOf("0");
    List<ConsumerRecord<String, byte[]>> small = log.subList(0, lastSnapshot);
    MapChange expected = MapMirror.read(cluster).describe("m");

    Cluster lagging = deploymentWith(small.subList(0, 10));
    var slow = new Listener();
    try (var mirror = new MapMirror(lagging, slow)) {
      assertThat(slow.maps.names()).containsExactly("gone", "m");
      append(lagging, compacted(small.subList(10, small.size())));
      pollUntil(mirror, () -> slow.maps.names().contains("large"));
    }
    assertThat(slow.snapshots).isEqualTo(2);
    assertThat(slow.versions).isSorted().hasSizeLessThan(1_000);
    assertThat(slow.maps.names()).containsExactly("large", "m");
    assertThat(slow.maps.describe("m")).isEqualTo(expected);

    Cluster following = deploymentWith(log.subList(0, 10));
    var quick = new Listener();
    try (var mirror = new MapMirror(following, quick)) {
      append(following, log.subList(10, log.size()));
      mirror.poll(POLL);
    }
    assertThat(quick.snapshots).as("it has missed nothing").isOne();
    assertThat(quick.maps.describe("m")).isEqualTo(expected);

    assertThat(log.size() - lastSnapshot).as("pieces of the last snapshot").isGreaterThan(1);
    MapRepository afterCrash = MapMirror.read(deploymentWith(log.subList(0, lastSnapshot + 1)));
    assertThat(afterCrash.names()).containsExactly("large", "m");
    assertThat(afterCrash.version("m")).isEqualTo(version);
  }

  @Test
  void withNoSnapshotTheHistoryIsReplayedOnlyWhileItIsWhole() throws Exception {
    try (var site = new TestDeployment(cluster, ONE)) {
      site.start(state);
      site.send(change("'map':'m'," + RING), change("'map':'typo','remove':true"));
      site.apply(change("'map':'m'," + closure("spill", 0)));
    }
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      String topic = InternalNames.mapSnapshots(cluster);
      admin.deleteTopics(List.of(topic)).all().get();
      await().until(() -> !admin.listTopics().names().get().contains(topic));
    }
    assertThat(MapMirror.read(cluster).get("m").named()).containsOnlyKeys("spill");

    deleteHistory(cluster);
    assertThatThrownBy(() -> MapMirror.read(cluster))
        .hasMessageContainingAll("map-changes were deleted", "has no snapshot yet");

    try (var site = new TestDeployment(cluster, ONE)) {
      site.start(state);
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> MapMirror.read(cluster).get("m").named().containsKey("spill"));
    }
  }

  @Test
  void aReaderOfTheHistoryThatFallsBehindTheRetentionFails() throws Exception {
    WayfieldService.setUp(cluster, ONE);
    try (var mirror = new MapMirror(cluster, new Listener())) {
      sendEdits(10);
      deleteHistory(cluster);

      assertThatThrownBy(() -> pollUntil(mirror, () -> false))
          .hasMessageContaining("map-changes were deleted");
    }
  }

  private static MapChange edit(int number) {
    return change(
        "'map':'m','edits':[{'op':'COST','name':'jam%d','factor':%d,'area':{'places':[{'x':1,'y':0}]}}]",
        number, 2 + number);
  }

  private void sendEdits(int count) {
    List<MapChange> edits = IntStream.range(0, 10).mapToObj(MapMirrorIT::edit).toList();
    try (EventSender sender = EventClients.sender(cluster)) {
      for (int number = 0; number < count; number++) {
        var unused = sender.send(edits.get(number % 10));
      }
      sender.flush();
    }
  }

  /** Its costs are random, so that it needs several records even when compressed. */
  private static MapChange largeMap() {
    var random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < 1_500; y++) {
      var row = new StringBuilder();
      random.ints(1_500, 1, 10).forEach(row::append);
      rows.add(row.toString());
    }
    MapChange change = change("'map':'large'," + RING);
    change.getDefine().getGrid().setRows(rows);
    return change;
  }

  private static MapChange carrying(Part part) {
    MapChange carrier = change("'map':'large','id':'upload'");
    carrier.setPart(part);
    return carrier;
  }

  private static void pollUntil(MapMirror mirror, Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .until(
            () -> {
              mirror.poll(POLL);
              return condition.call();
            });
  }

  private static void deleteHistory(Cluster cluster) throws Exception {
    var everything = RecordsToDelete.beforeOffset(-1);
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      admin
          .deleteRecords(
              Map.of(
                  new TopicPartition(cluster.topics().mapChanges(), 0), everything,
                  new TopicPartition(cluster.topics().mapStatus(), 0), everything))
          .all()
          .get();
    }
  }

  private List<ConsumerRecord<String, byte[]>> snapshotRecords() throws IOException {
    var partition = new TopicPartition(InternalNames.mapSnapshots(cluster), 0);
    List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
    try (var scanner = new TopicScanner(cluster)) {
      scanner.read(partition, 0, scanner.end(partition), records::add);
    }
    return records;
  }

  private static List<ConsumerRecord<String, byte[]>> compacted(
      List<ConsumerRecord<String, byte[]>> records) {
    Map<String, Long> lastOffsets = new HashMap<>();
    records.forEach(record -> lastOffsets.put(record.key(), record.offset()));
    return records.stream()
        .filter(record -> lastOffsets.get(record.key()) == record.offset())
        .toList();
  }

  private static Cluster deploymentWith(List<ConsumerRecord<String, byte[]>> records) {
    Cluster other = SharedCluster.withFreshPrefix();
    WayfieldService.setUp(other, ONE);
    append(other, records);
    return other;
  }

  private static void append(Cluster to, List<ConsumerRecord<String, byte[]>> records) {
    String topic = InternalNames.mapSnapshots(to);
    try (var producer =
        new KafkaProducer<>(
            to.producerSettings(), new StringSerializer(), new ByteArraySerializer())) {
      for (var record : records) {
        var unused =
            producer.send(
                new ProducerRecord<>(topic, 0, record.key(), record.value(), record.headers()));
      }
    }
  }
}
