package dev.wayfield.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.tools.mirror.MapMirror;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Release 0.1.0 had no snapshots. Here, retention has also deleted the changes that it had handled.
 */
class SnapshotUpgradeIT {
  @Test
  void theFirstStartWritesASnapshotOfTheStoredMaps(@TempDir Path folder) throws Exception {
    ClusterDump dump = ClusterDump.read(Fixture.of("0.1.0").dump());
    var store = new BufferedStore(dump.store("keeper", 0));
    var stored = new MapRepository(store, store.load());
    try (var registry = DevelopmentRegistry.start(0, folder.resolve("schemas.json"))) {
      Cluster cluster =
          SharedCluster.withFreshPrefix()
              .withSettings(
                  Map.of("schema.registry.url", registry.url(), "state.dir", folder.toString()));
      ClusterLoader.load(dump, cluster);
      try (Admin admin = Admin.create(cluster.adminSettings())) {
        long handled = dump.topic(ClusterDump.MAP_CHANGES).get(0).committedOffset();
        var changes = new TopicPartition(cluster.topics().mapChanges(), 0);
        admin.deleteRecords(Map.of(changes, RecordsToDelete.beforeOffset(handled))).all().get();
        String topic = InternalNames.mapSnapshots(cluster);
        admin.deleteTopics(List.of(topic)).all().get();
        await().until(() -> !admin.listTopics().names().get().contains(topic));
      }
      assertThatThrownBy(() -> MapMirror.read(cluster)).hasMessageContaining("start the service");

      try (var unused = WayfieldService.start(cluster, ServiceOptions.DEFAULTS)) {
        MapRepository read =
            await()
                .atMost(Duration.ofMinutes(3))
                .ignoreExceptions()
                .until(() -> MapMirror.read(cluster), maps -> true);

        // The service goes on to change other maps: it has unread input, and a timer that is due.
        for (String map : List.of("yard", "deck", "park")) {
          assertThat(read.describe(map)).as(map).isNotNull().isEqualTo(stored.describe(map));
          assertThat(read.version(map)).as(map).isEqualTo(stored.version(map));
        }
      }
    }
  }
}
