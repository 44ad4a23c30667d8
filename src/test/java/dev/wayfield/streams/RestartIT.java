package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.streams.topology.PlannerProcessor;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a start finds: the state of an earlier run, and topics that may not suit it. */
class RestartIT {
  private static final ServiceOptions TWO = ServiceOptions.DEFAULTS.withPartitions(2);
  private static final String TRIP =
      "'agent':'%s','id':'%<s','map':'%<s','from':{'x':0,'y':0},'to':{'x':3,'y':0},"
          + "'follow':true,'algorithm':'table'";

  @TempDir Path state;

  @Test
  void aTripGoesOnAndAnOverlayExpiresOnceAcrossRestartsWithEmptyStateFolders() throws Exception {
    try (var site = new TestDeployment(TWO)) {
      WayfieldService first = site.start(state);
      site.apply(change("'map':'trip'," + RING));
      site.apply(change("'map':'timed'," + RING));
      site.send(request(TRIP, "trip"), request(TRIP, "timed"));
      assertThat(site.path("trip", 1).getCost()).isEqualTo(3);
      assertThat(site.path("timed", 1).getCost()).isEqualTo(3);
      site.apply(change("'map':'timed'," + closure("door", 3_000)));
      first.close();
      assertThat(members(site.cluster)).as("members left in the group").isZero();

      site.send(position("trip", "trip", 1, 0, null));
      WayfieldService second = startWithAHeldRestore(site);
      NextStep step = site.step("trip", 2);
      assertThat(step.getNext()).isEqualTo(at(2, 0));
      assertThat(step.getSource()).isEqualTo(Source.TABLE);
      assertThat(site.path("timed", 2).getCost()).isEqualTo(7);
      FullPath reopened = site.path("timed", 3);
      assertThat(reopened.getChange()).isEqualTo("expiry:door");
      assertThat(reopened.getCost()).isEqualTo(3);
      second.close();

      // Timers fire in order, so a second expiry of the door would come before this one.
      site.start(state);
      site.apply(change("'map':'timed'," + closure("later", 1)));
      site.first(MapStatus.class, status -> status.getChange().equals("expiry:later"));
      assertThat(site.seen(MapStatus.class, status -> status.getChange().equals("expiry:door")))
          .hasSize(1);
      site.send(position("trip", "trip", 3, 0, null));
      assertThat(site.path("trip", 3).getStatus()).isEqualTo(Status.ARRIVED);
      assertThat(site.seen(FullPath.class, path -> path.getAgent().equals("trip"))).hasSize(2);
    }
  }

  @Test
  void atLeastOnceAndByMapAnswersAndThenRefusesToRunByGoal() {
    Cluster cluster =
        SharedCluster.withFreshPrefix()
            .withSettings(
                Map.of("processing.guarantee", "at_least_once", "state.dir", state.toString()));
    try (var site = new TestDeployment(cluster, TWO.withPartitionByMap(true))) {
      WayfieldService service = site.start(state);
      List<String> maps = List.of("a", "b", "c", "d", "e", "f");
      long version =
          maps.stream()
              .mapToLong(map -> site.send(change("'map':'%s'," + RING, map)))
              .max()
              .orElseThrow();
      maps.forEach(map -> site.send(request(TRIP + ",'minMapVersion':" + version, map)));
      assertThat(maps).extracting(map -> site.path(map, 1).getCost()).containsOnly(3.0);
      int[] copies = {0};
      ServiceInternals.forEachPlanner(
          service, planner -> copies[0] += planner.map("a") == null ? 0 : 1);
      assertThat(copies[0]).isOne();
    }

    try (var byGoal = WayfieldService.start(cluster, TWO)) {
      assertThatThrownBy(byGoal::awaitReady)
          .isInstanceOf(ConfigException.class)
          .hasMessageContaining("was set up with 2 partitions by map");
    }
  }

  @Test
  void takesThePartitionsThatTheTopicsHaveAndRefusesOthers() {
    Cluster cluster = SharedCluster.withFreshPrefix();
    assertThat(TopicSetup.ensure(cluster, TWO)).isEqualTo(2);
    assertThat(TopicSetup.ensure(cluster, ServiceOptions.DEFAULTS)).isEqualTo(2);
    assertThatThrownBy(() -> WayfieldService.setUp(cluster, TWO.withPartitions(3)))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("journal has 2 partitions, but this deployment needs 3");
  }

  @Test
  void refusesMapChangesThatCouldLoseOrReorderAChange() throws Exception {
    assertRefused(2, Map.of(), "has 2 partitions, but this deployment needs 1");
    assertRefused(1, Map.of("cleanup.policy", "compact"), "is compacted");
    assertRefused(1, Map.of("max.message.bytes", "1000"), "takes records of only 1000 bytes");
  }

  /** A changelog is restored only up to an open transaction, until that ends. */
  private WayfieldService startWithAHeldRestore(TestDeployment site) throws Exception {
    String changelog = InternalNames.changelog(site.cluster, PlannerProcessor.NAME);
    try (var holder = site.openTransaction(site.cluster.topics().prefixed("holder"), changelog)) {
      WayfieldService service = site.startWithoutWaiting(state);
      // The keeper's answer shows that the instance has its tasks, and has restored that one.
      site.apply(change("'map':'other'," + RING));
      assertThat(service.isReady()).as("ready while a planner is being restored").isFalse();
      assertThat(service.hasFailed()).isFalse();
      holder.abortTransaction();
      site.waitUntil(service::isReady);
      return service;
    }
  }

  private static void assertRefused(int partitions, Map<String, String> config, String reason)
      throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      var topic = new NewTopic(cluster.topics().mapChanges(), partitions, (short) 1);
      admin.createTopics(List.of(topic.configs(config))).all().get();
    }
    assertThatThrownBy(() -> WayfieldService.setUp(cluster, TWO))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(reason);
  }

  private static int members(Cluster cluster) throws Exception {
    try (Admin admin = Admin.create(cluster.adminSettings())) {
      String group = cluster.serviceGroup();
      return admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().size();
    }
  }
}
