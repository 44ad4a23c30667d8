package dev.wayfield.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.embedded.SharedCluster;
import dev.wayfield.events.Place;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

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
  void readsOnlyTheEndOfALongTopic() {
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS.withPartitions(1));
    try (var client = WayfieldClient.connect(cluster)) {
      for (int i = 1; i <= 10_500; i++) {
        client.sendPosition("r" + i, "m", new Place(0.0, 0.0, null, null));
      }
      client.flush();
    }
    try (var feed = new LiveFeed(cluster)) {
      awaitScene(feed, scene -> scene.fleet().detail("r10500") != null);
      int seen = feed.view(0, scene -> scene.fleet().since("", "m", 0).rows().size());
      assertThat(seen).isEqualTo(10_000);
    }
  }

  private static void awaitScene(Feed feed, Predicate<Feed.Scene> wanted) {
    await().atMost(Duration.ofMinutes(2)).until(() -> feed.view(0, wanted::test));
  }
}
