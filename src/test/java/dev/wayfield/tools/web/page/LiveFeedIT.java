package dev.wayfield.tools.web.page;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.internal.Places;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.TestDeployment;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveFeedIT {
  private final Cluster cluster = SharedCluster.withFreshPrefix();

  @Test
  void saysWhatIsWrongWithTheClusterAndRecovers() {
    try (var feed = new LiveFeed(cluster)) {
      awaitScene(feed, scene -> String.valueOf(scene.problem()).contains("has no topic"));
      WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS.withPartitions(1));
      awaitScene(feed, scene -> scene.problem() == null && !scene.loading());
    }
  }

  @Test
  void showsTheMapsAndTheirChangesWhenTheHistoryIsDeleted(@TempDir Path state) throws Exception {
    try (var site = new TestDeployment(cluster, ServiceOptions.DEFAULTS.withPartitions(1));
        Admin admin = Admin.create(cluster.adminSettings());
        var feed = new LiveFeed(cluster)) {
      site.start(state);
      long defined = site.apply(change("'map':'m'," + RING)).getVersion();
      var changes = new TopicPartition(cluster.topics().mapChanges(), 0);
      admin.deleteRecords(Map.of(changes, RecordsToDelete.beforeOffset(defined))).all().get();
      awaitScene(feed, scene -> scene.mapCache().version("m") == defined);

      long edited = site.apply(change("'map':'m','id':'c2'," + closure("spill", 0))).getVersion();
      awaitScene(feed, scene -> scene.mapCache().version("m") == edited);
      String lastChange =
          feed.view(0, scene -> scene.mapCache().read("m", null, MapCache.CachedMap::lastChange));
      assertThat(lastChange).isEqualTo("c2");
    }
  }

  @Test
  void readsOnlyTheEndOfALongTopic() {
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS.withPartitions(1));
    try (var client = WayfieldClient.connect(cluster)) {
      for (int i = 1; i <= 10_500; i++) {
        client.sendPosition("r" + i, "m", Places.at(0.0, 0.0));
      }
      client.flush();
    }
    try (var feed = new LiveFeed(cluster)) {
      awaitScene(feed, scene -> scene.agents().detail("r10500") != null);
      int seen = feed.view(0, scene -> scene.agents().since("", "m", 0).rows().size());
      assertThat(seen).isEqualTo(10_000);
    }
  }

  private static void awaitScene(Feed feed, Predicate<Feed.Scene> wanted) {
    await().atMost(Duration.ofMinutes(2)).until(() -> feed.view(0, wanted::test));
  }
}
