package dev.wayfield.interop;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.EventSerdes;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.deployment.InternalSerde;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.kafka.io.TopicReader.Received;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.serialization.Serde;
import org.awaitility.Awaitility;

/** What a topic holds. */
final class Records {
  private Records() {}

  /** Reads from the start until there are at least {@code count} records with this key. */
  static List<Received> await(
      Cluster cluster, String topic, Class<? extends EventRecord> type, String key, int count) {
    List<Received> found = new ArrayList<>();
    try (var reader =
        EventClients.reader(
            type == Relayed.class ? forRelay(cluster) : cluster,
            Map.of(topic, type),
            TopicReader.Start.BEGINNING)) {
      Awaitility.await(count + " records of " + key + " on " + topic)
          .atMost(Duration.ofMinutes(2))
          .pollInSameThread()
          .until(
              () -> {
                found.addAll(reader.poll(Duration.ofMillis(200), each -> key.equals(each.key())));
                return found.size() >= count;
              });
    }
    return found;
  }

  private static Cluster forRelay(Cluster cluster) {
    return cluster.withSerdes(
        new EventSerdes() {
          @Override
          public <T extends EventRecord> Serde<T> forType(Class<T> type) {
            return new InternalSerde<>(type.cast(new Relayed()), cluster.serde(type));
          }
        });
  }
}
