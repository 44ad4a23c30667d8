package dev.wayfield.cli.vehicles;

import dev.wayfield.client.Cluster;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.MapChange;
import dev.wayfield.kafka.Backoff;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.tools.mirror.MapListener;
import dev.wayfield.tools.mirror.MapMirror;
import dev.wayfield.vda5050.vehicle.SiteMap;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the maps that the bridge's rules name, on a thread of its own. */
final class SiteMaps implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SiteMaps.class);
  private static final Duration POLL = Duration.ofMillis(200);
  private static final long RETRY_MS = 5_000;

  private final Cluster cluster;
  private final Set<String> names;
  private final Map<String, SiteMap> byName = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private SiteMaps(Cluster cluster, Set<String> names) {
    this.cluster = cluster;
    this.names = names;
  }

  /** Returns once it has the maps as they are now. */
  static SiteMaps follow(Cluster cluster, Set<String> names) {
    var maps = new SiteMaps(cluster, names);
    MapMirror first = maps.open();
    var thread = new Thread(() -> maps.keepUp(first), "wayfield-site-maps");
    thread.setDaemon(true);
    thread.start();
    return maps;
  }

  @Nullable SiteMap get(String name) {
    return byName.get(name);
  }

  private void keepUp(MapMirror first) {
    for (int attempt = 0; !closed; attempt++) {
      try (MapMirror mirror = attempt == 0 ? first : open()) {
        while (!closed) {
          mirror.poll(POLL);
        }
      } catch (RuntimeException e) {
        LOG.warn("Cannot follow the maps, and will try again: {}", e.getMessage());
        Backoff.sleep(RETRY_MS);
      }
    }
  }

  private MapMirror open() {
    return new MapMirror(
        cluster,
        new MapListener() {
          private final BufferedStore store = new BufferedStore(new MemoryStore());
          private MapRepository maps = new MapRepository(store, BufferedStore.Snapshot.EMPTY);

          @Override
          public void onSnapshot(BufferedStore.Snapshot snapshot) {
            maps = new MapRepository(store, snapshot);
            names.forEach(this::update);
          }

          @Override
          public void onChange(MapChange change, long version) {
            if (names.contains(change.getMap())) {
              maps.apply(change, version);
              store.commit();
              if (change.getDefine() != null
                  || change.getRemove()
                  || !change.getProfiles().isEmpty()) {
                update(change.getMap());
              }
            }
          }

          private void update(String name) {
            MapChange whole = maps.describe(name);
            byName.compute(name, (unused, old) -> whole == null ? null : new SiteMap(whole));
          }
        });
  }

  @Override
  public void close() {
    closed = true;
  }
}
