package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.TopicScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/** What a bridge has stored in the middle of its work: each key of its topic, with its text. */
public final class BridgeFixture {
  static final long READ_OFFSET = 1234;

  private static final ObjectMapper JSON = new ObjectMapper();

  private BridgeFixture() {}

  /** Stores the records of model vehicles as a bridge does, and copies its topic to the file. */
  public static void write(Cluster cluster, Path file) throws IOException {
    BridgeTopics.prepare(cluster);
    try (var store = new BridgeStore(cluster)) {
      store.commit(
          List.of(),
          busySite().store,
          Map.of(new TopicPartition(cluster.topics().nextSteps(), 1), READ_OFFSET));
    }
    SortedMap<String, String> values = new TreeMap<>();
    var topic = new TopicPartition(BridgeTopics.name(cluster), 0);
    try (var scanner = new TopicScanner(cluster)) {
      // A commit shows a moment after it has returned.
      await().until(() -> scanner.end(topic) > 0);
      scanner.read(
          topic,
          0,
          scanner.end(topic),
          record -> {
            values.put(record.key(), new String(record.value(), UTF_8));
            return true;
          });
    }
    JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), values);
  }

  public static SortedMap<String, String> read(Path file) throws IOException {
    return JSON.readValue(file.toFile(), new TypeReference<>() {});
  }

  /**
   * Vehicles of each version: at work, under way, with an order in flight, halted, and just come.
   */
  private static ModelSite busySite() {
    var site = new ModelSite(0, 0.5);
    ModelVehicle working = site.add("working", "2.0.0", "A1");
    site.add("driving", "2.1.0", "B1");
    ModelVehicle deaf = site.add("deaf", "3.0.0", "C1");
    site.add("manual", "2.1.0", "D1").setMode("MANUAL");
    site.run(1_000);
    site.send(ExampleHall.trip("working", "fetch", "A2", 6));
    site.send(
        "{'type':'vehicle-actions','agent':'working','request':'fetch','actions':[{'name':'pick','parameters':[{'key':'load','value':'7'}]}]}");
    site.send(ExampleHall.trip("driving", "deliver", "B7", 6));
    site.send(ExampleHall.actions("driving", "deliver", "drop"));
    site.radios.get(deaf).down.drops = message -> message.topic().endsWith("order");
    site.send(ExampleHall.trip("deaf", "unheard", "C2", 6));
    site.runUntil(() -> !working.actionsRun.isEmpty());
    site.radios.get(site.add("new", "3.0.0", "D7")).down.stalled = true;
    site.run(200);
    return site;
  }
}
