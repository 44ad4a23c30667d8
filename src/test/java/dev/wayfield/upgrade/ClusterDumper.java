package dev.wayfield.upgrade;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.upgrade.ClusterDump.Log;
import dev.wayfield.upgrade.ClusterDump.Message;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Reads a {@link ClusterDump} from Kafka and the registry. */
final class ClusterDumper {
  private static final List<String> STORES =
      List.of("keeper", "keeper-backlog", "intake", "planner", "planner-backlog");

  private ClusterDumper() {}

  static ClusterDump dump(Cluster cluster, long time) throws IOException, InterruptedException {
    var dump = new ClusterDump(time, schemas(cluster), new TreeMap<>(), new TreeMap<>());
    try (var scanner = new TopicScanner(cluster)) {
      Map<TopicPartition, Long> committed = scanner.committedByService();
      for (String name :
          Stream.concat(ClusterDump.INPUTS.stream(), ClusterDump.ARCHIVES.stream()).toList()) {
        List<Log> logs = new ArrayList<>();
        for (TopicPartition partition : scanner.partitionsOf(cluster.topics().prefixed(name))) {
          var log = new Log();
          long firstUnread = committed.getOrDefault(partition, 0L);
          for (Message message : read(scanner, partition)) {
            (message.offset() < firstUnread ? log.consumed() : log.unread()).add(message);
          }
          logs.add(log);
        }
        dump.topics().put(name, logs);
      }
      for (String store : STORES) {
        List<SortedMap<String, byte[]>> partitions = new ArrayList<>();
        for (TopicPartition partition :
            scanner.partitionsOf(InternalNames.changelog(cluster, store))) {
          SortedMap<String, byte[]> compacted = new TreeMap<>();
          read(scanner, partition)
              .forEach(
                  message -> compacted.compute(message.key(), (key, older) -> message.value()));
          partitions.add(compacted);
        }
        dump.stores().put(store, partitions);
      }
    }
    return dump;
  }

  private static List<Message> read(TopicScanner scanner, TopicPartition partition)
      throws IOException {
    List<Message> messages = new ArrayList<>();
    scanner.read(
        partition,
        scanner.start(partition),
        scanner.end(partition),
        record ->
            messages.add(
                Message.of(record.offset(), record.key(), record.value(), record.headers())));
    return messages;
  }

  /** The development registry numbers its schemas from 1, with no gaps. */
  private static SortedMap<Integer, String> schemas(Cluster cluster)
      throws IOException, InterruptedException {
    SortedMap<Integer, String> schemas = new TreeMap<>();
    HttpClient http = HttpClient.newHttpClient();
    for (int id = 1; ; id++) {
      URI uri = URI.create(cluster.settings().get("schema.registry.url") + "/schemas/ids/" + id);
      HttpResponse<String> response =
          http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() == 404) {
        return schemas;
      }
      schemas.put(id, new ObjectMapper().readTree(response.body()).required("schema").asText());
    }
  }
}
