package dev.wayfield.tools.mirror;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.time.Duration;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/**
 * Follows the maps of a cluster. It starts from the newest snapshot. If it can read none, it
 * replays the whole history, and fails if part of that has been deleted. It is not thread-safe.
 */
public final class MapMirror implements AutoCloseable {
  /** One of the two ways to read the maps. */
  interface Source extends AutoCloseable {
    void poll(Duration timeout);

    @Override
    default void close() {}
  }

  private final TopicScanner scanner;
  private final Source source;

  /**
   * Returns once the listener has every change that was accepted before the call.
   *
   * @throws KafkaUnavailableException if neither a snapshot nor the whole history can be read
   */
  public MapMirror(Cluster cluster, MapListener listener) {
    scanner = new TopicScanner(cluster);
    try {
      source = open(cluster, scanner, listener);
    } catch (RuntimeException e) {
      scanner.close();
      throw e;
    }
  }

  /** The maps as they are now, with their edits, overlays and goals. */
  public static MapRepository read(Cluster cluster) {
    var copy = new LocalCopy();
    new MapMirror(cluster, copy).close();
    return copy.maps;
  }

  private static Source open(Cluster cluster, TopicScanner scanner, MapListener listener) {
    String topic = InternalNames.mapSnapshots(cluster);
    String remedy;
    try {
      var snapshots = new SnapshotReader(scanner, topic, listener);
      if (snapshots.catchUp()) {
        return snapshots;
      }
      remedy = topic + " has no snapshot yet; start the service, which writes one";
    } catch (TopicAuthorizationException e) {
      remedy =
          "Kafka denies this principal Read on the topic %s; `wayfield topics` prints the ACLs to add"
              .formatted(topic);
    } catch (NewerFormatException e) {
      remedy = "a newer Wayfield wrote the snapshots on " + topic + "; upgrade this one";
    }
    return HistoryReader.open(cluster, scanner, listener, remedy);
  }

  /** Passes new changes to the listener. After an exception, make a new mirror. */
  public void poll(Duration timeout) {
    source.poll(timeout);
  }

  @Override
  public void close() {
    source.close();
    scanner.close();
  }

  private static final class LocalCopy implements MapListener {
    private final BufferedStore store = new BufferedStore(new MemoryStore());
    private MapRepository maps = new MapRepository(store, BufferedStore.Snapshot.EMPTY);

    @Override
    public void onSnapshot(BufferedStore.Snapshot snapshot) {
      maps = new MapRepository(store, snapshot);
    }

    @Override
    public void onChange(MapChange change, long version) {
      maps.apply(change, version);
      store.commit();
    }
  }
}
