package dev.wayfield.tools.mirror;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.keeper.ChangeCodec;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.kafka.registry.RegistryRetry;
import dev.wayfield.state.BufferedStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.serialization.Deserializer;

/** Replays {@code map-changes} and {@code map-status} from their first records. */
final class HistoryReader implements MapMirror.Source {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Topics topics;
  private final Deserializer<MapChange> wireFormat;
  private final StatusMatcher matcher;
  private final TopicReader reader;
  private final RegistryRetry registryRetry = new RegistryRetry();
  private final String whyNoSnapshot;

  private HistoryReader(Cluster cluster, MapListener listener, String whyNoSnapshot) {
    this.whyNoSnapshot = whyNoSnapshot;
    topics = cluster.topics();
    wireFormat = cluster.serde(MapChange.class).deserializer();
    matcher =
        new StatusMatcher(
            joined -> ChangeCodec.unpack(joined, Integer.MAX_VALUE, this::decode),
            listener::onChange);
    Map<String, Object> settings = cluster.consumerSettings();
    // Skipping records that retention deleted would give a wrong map.
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    reader =
        new TopicReader(
            settings,
            cluster::serde,
            Map.of(topics.mapChanges(), MapChange.class, topics.mapStatus(), MapStatus.class),
            TopicReader.Start.BEGINNING);
  }

  /**
   * Reads up to the present.
   *
   * @param whyNoSnapshot ends the error if the history is incomplete
   */
  static HistoryReader open(
      Cluster cluster, TopicScanner scanner, MapListener listener, String whyNoSnapshot) {
    var history = new HistoryReader(cluster, listener, whyNoSnapshot);
    try {
      history.catchUp(scanner, listener);
      return history;
    } catch (RuntimeException e) {
      history.close();
      throw e;
    }
  }

  private void catchUp(TopicScanner scanner, MapListener listener) {
    for (String topic : List.of(topics.mapChanges(), topics.mapStatus())) {
      if (scanner.partitionsOf(topic).stream()
          .anyMatch(partition -> scanner.start(partition) > 0)) {
        throw incomplete(topic);
      }
    }
    listener.onSnapshot(BufferedStore.Snapshot.EMPTY);
    while (!reader.atEnd()) {
      poll(POLL);
    }
  }

  @Override
  public void poll(Duration timeout) {
    try {
      for (TopicReader.Received received : reader.poll(timeout)) {
        if (received.event() instanceof MapChange change) {
          matcher.add(change, received.record().offset() + 1);
        } else if (received.event() instanceof MapStatus status) {
          matcher.add(status);
        }
      }
    } catch (OffsetOutOfRangeException e) {
      throw incomplete(e.partitions().iterator().next().topic());
    }
    matcher.flush();
  }

  private KafkaUnavailableException incomplete(String topic) {
    return new KafkaUnavailableException(
        "The oldest records of %s were deleted, so the maps must be read from a snapshot, but %s."
            .formatted(topic, whyNoSnapshot),
        null);
  }

  /** An accepted change must not be skipped, so this waits for the registry. */
  private MapChange decode(byte[] bytes) {
    return registryRetry.call(() -> wireFormat.deserialize(topics.mapChanges(), bytes));
  }

  @Override
  public void close() {
    reader.close();
  }
}
