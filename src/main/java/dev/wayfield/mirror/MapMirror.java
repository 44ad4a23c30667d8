package dev.wayfield.mirror;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.client.internal.TopicReader;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.planner.keeper.Packing;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.store.MemoryStore;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.Deserializer;

/** Follows the accepted map changes of a cluster, from the first one on. For one thread. */
public final class MapMirror implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final TopicReader reader;
  private final Verdicts verdicts;

  public MapMirror(Cluster cluster) {
    Topics topics = cluster.topics();
    var wireFormat = cluster.serde(MapChange.class).deserializer();
    verdicts =
        new Verdicts(
            parts ->
                Packing.unpack(
                    join(parts),
                    Integer.MAX_VALUE,
                    bytes -> decode(wireFormat, topics.mapChanges(), bytes)));
    reader =
        EventClients.reader(
            cluster,
            Map.of(topics.mapChanges(), MapChange.class, topics.mapStatus(), MapStatus.class),
            TopicReader.Start.BEGINNING);
  }

  /** The maps as they stand now, with their edits, overlays and goals. */
  public static MapShelf read(Cluster cluster) {
    var ledger = new Ledger(new MemoryStore());
    var shelf = new MapShelf(ledger, ledger.load());
    try (var mirror = new MapMirror(cluster)) {
      while (!mirror.isCaughtUp()) {
        mirror.poll(POLL).forEach(accepted -> shelf.apply(accepted.change(), accepted.version()));
      }
    }
    return shelf;
  }

  /** The next accepted changes, each map's in order. */
  public List<AcceptedChange> poll(Duration timeout) {
    for (TopicReader.Received received : reader.poll(timeout)) {
      if (received.event() instanceof MapChange change) {
        verdicts.add(change, received.record().offset() + 1);
      } else if (received.event() instanceof MapStatus status) {
        verdicts.add(status);
      }
    }
    return verdicts.drain();
  }

  private static byte[] join(List<Part> parts) {
    var joined =
        ByteBuffer.allocate(parts.stream().mapToInt(part -> part.getBytes().remaining()).sum());
    parts.forEach(part -> joined.put(part.getBytes().duplicate()));
    return joined.array();
  }

  /** A change that is accepted must not be passed over, so this waits for the registry. */
  private static MapChange decode(Deserializer<MapChange> wireFormat, String topic, byte[] bytes) {
    while (true) {
      try {
        return wireFormat.deserialize(topic, bytes);
      } catch (RetriableException e) {
        try {
          Thread.sleep(POLL.toMillis());
        } catch (InterruptedException interrupt) {
          throw new InterruptException(interrupt);
        }
      }
    }
  }

  /** Whether every change that was accepted before this mirror was made has been polled. */
  public boolean isCaughtUp() {
    return reader.atEnd();
  }

  @Override
  public void close() {
    reader.close();
  }
}
