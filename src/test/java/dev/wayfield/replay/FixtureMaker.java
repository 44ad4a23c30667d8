package dev.wayfield.replay;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.TopicScan;
import dev.wayfield.embedded.EmbeddedWayfield;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/** The program behind {@code scripts/make-fixtures}. */
public final class FixtureMaker {
  static final String RECORDING = "recording.avro";

  /** For each store, a list by partition of its keys, with their values in Base64. */
  static final String CHANGELOGS = "changelogs.json";

  private FixtureMaker() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    try (var system = EmbeddedWayfield.start()) {
      Cluster cluster = system.cluster();
      run(cluster, "send", "docs/examples/incident.jsonl");
      run(cluster, "record", "--output=" + folder.resolve(RECORDING));
      Map<String, List<Map<String, byte[]>>> stores = new TreeMap<>();
      for (String store : List.of("keeper", "intake", "planner")) {
        stores.put(store, dump(cluster, cluster.serviceGroup() + "-" + store + "-changelog"));
      }
      new ObjectMapper()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .writeValue(folder.resolve(CHANGELOGS).toFile(), stores);
    }
  }

  private static List<Map<String, byte[]>> dump(Cluster cluster, String topic) throws IOException {
    List<Map<String, byte[]>> partitions = new ArrayList<>();
    try (var scan = new TopicScan(cluster)) {
      for (TopicPartition partition : scan.partitionsOf(topic)) {
        Map<String, byte[]> compacted = new TreeMap<>();
        scan.read(
            partition,
            scan.start(partition),
            scan.end(partition),
            record -> {
              compacted.compute(record.key(), (key, older) -> record.value());
              return true;
            });
        partitions.add(compacted);
      }
    }
    return partitions;
  }

  private static void run(Cluster cluster, String command, String argument) {
    int status =
        Cli.runOn(System.in, System.out, System.err, (Object[]) Cli.on(cluster, command, argument));
    if (status != 0) {
      throw new IllegalStateException(command + " exited with " + status);
    }
  }
}
