package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.gone;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.engine.intake.Intake;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import dev.wayfield.streams.topology.IntakeProcessor;
import dev.wayfield.streams.topology.TopicSerdes;
import dev.wayfield.tools.embedded.DevelopmentRegistry;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a service finds when it comes back: lost schemas, lost offsets, old records and old clocks.
 */
class OutageIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);
  private static final String TO_CORNER = "'agent':'%s','id':'%<s','map':'m','to':{'x':3,'y':0}";
  private static final String ACROSS = TO_CORNER + ",'from':{'x':0,'y':0}";

  @TempDir Path state;

  @Test
  void aClosureInTheJournalOutlivesARegistryThatLostItsSchemas() throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    Cluster dying =
        HookedSerdes.beforeWriting(
            cluster,
            event -> {
              if (event instanceof NextStep step && step.getCause() == Cause.MAP_CHANGE) {
                throw new IllegalStateException("planted");
              }
            });
    try (var site = new TestDeployment(dying, ONE)) {
      WayfieldService service = site.start(state);
      long version = site.apply(change("'map':'m'," + RING)).getVersion();
      site.send(request(ACROSS + ",'follow':true,'minMapVersion':" + version, "trip"));
      site.path("trip", 1);
      assertThat(site.apply(change("'map':'m'," + closure("door", 0))).getAccepted()).isTrue();
      site.waitUntil(service::hasFailed);
    }

    try (var empty = DevelopmentRegistry.start(0, state.resolve("schemas.json"))) {
      Cluster after =
          cluster.withSettings(
              Map.of("schema.registry.url", empty.url(), "state.dir", state.toString()));
      // This takes the first id, so no old id means what it did.
      after.serde(Place.class).serializer().serialize("other", new Place());
      try (var service = WayfieldService.start(after, ONE);
          var client = WayfieldClient.connect(after);
          var scanner = new TopicScanner(after)) {
        assertThat(service.awaitReady()).isTrue();
        assertThat(client.route(request(ACROSS, "late")).get().getCost()).isEqualTo(7);
        assertThat(scanner.end(new TopicPartition(after.topics().deadLetters(), 0))).isZero();
      }
    }
  }

  @Test
  void anExpiryThatCannotBeReadIsWrittenAgain() {
    var first = new AtomicBoolean(true);
    Cluster cluster =
        HookedSerdes.afterReading(
            SharedCluster.withFreshPrefix(),
            event -> {
              if (event instanceof MapChange lift
                  && "expiry:door".equals(lift.getId())
                  && first.getAndSet(false)) {
                throw new SerializationException("the registry does not know this id");
              }
              return event;
            });
    try (var site = new TestDeployment(cluster, ONE)) {
      site.start(state);
      site.send(change("'map':'m'," + RING), change("'map':'m'," + closure("door", 1)));

      assertThat(
              site.first(MapStatus.class, status -> "expiry:door".equals(status.getChange()))
                  .getAccepted())
          .isTrue();
      assertThat(first).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"journal", "relay"})
  void anUnreadableRecordOfItsOwnStopsItAndIsNotSkipped(String name) throws Exception {
    try (var site = new TestDeployment(ONE);
        var scanner = new TopicScanner(site.cluster)) {
      String topic = site.cluster.topics().prefixed(name);
      site.sendRaw(new ProducerRecord<>(topic, new byte[] {42}));

      WayfieldService service = site.startWithoutWaiting(state);
      site.waitUntil(service::hasFailed);

      assertThatThrownBy(service::awaitStop)
          .hasMessageContaining("offset 0 of " + topic + "-0 cannot be read");
      assertThat(scanner.committedByService().getOrDefault(new TopicPartition(topic, 0), 0L))
          .isZero();
      assertThat(site.seen(DeadLetter.class, letter -> true)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exactly_once_v2", "at_least_once"})
  void nothingIsHandledAgainOnceKafkaHasForgottenTheGroup(String guarantee) throws Exception {
    Cluster cluster =
        SharedCluster.withFreshPrefix().withSettings(Map.of("processing.guarantee", guarantee));
    try (var site = new TestDeployment(cluster, ONE);
        var admin = Admin.create(cluster.adminSettings())) {
      WayfieldService first = site.start(state);
      assertThat(site.apply(change("'map':'m'," + closure("early", 0))).getAccepted()).isFalse();
      long version = site.apply(change("'map':'m'," + RING)).getVersion();
      site.sendRaw(new ProducerRecord<>(cluster.topics().agentPositions(), new byte[1]));
      site.send(request(ACROSS + ",'minMapVersion':" + version, "before"));
      site.path("before", 1);
      site.first(DeadLetter.class, letter -> true);
      first.close();
      admin.deleteConsumerGroups(List.of(cluster.serviceGroup())).all().get();

      site.start(state);
      version = site.apply(change("'map':'other'," + RING)).getVersion();
      site.send(request(ACROSS + ",'minMapVersion':" + version, "after"));
      site.sendRaw(new ProducerRecord<>(cluster.topics().agentPositions(), new byte[1]));
      site.first(DeadLetter.class, letter -> letter.getOffset() == 1);

      assertThat(site.path("after", 1).getCost()).isEqualTo(3);
      assertThat(site.seen(FullPath.class, path -> true))
          .extracting(FullPath::getRequest)
          .containsExactly("before", "after");
      assertThat(site.seen(MapStatus.class, status -> true))
          .extracting(MapStatus::getAccepted)
          .containsExactly(false, true, true);
      assertThat(site.seen(DeadLetter.class, letter -> true)).hasSize(2);
    }
  }

  @Test
  void aTopicThatWasMadeAnewIsReadFromItsStart() throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    try (var site = new TestDeployment(cluster, ONE)) {
      site.start(state);
      site.send(request(ACROSS, "first"), request(ACROSS, "second"));
      site.path("second", 1);
    }
    try (var admin = Admin.create(cluster.adminSettings())) {
      String requests = cluster.topics().routeRequests();
      admin.deleteTopics(List.of(requests)).all().get();
      Awaitility.await().until(() -> !admin.listTopics().names().get().contains(requests));
    }

    try (var site = new TestDeployment(cluster, ONE)) {
      site.send(request(ACROSS, "anew"));
      site.start(state);
      assertThat(site.path("anew", 1).getStatus()).isEqualTo(Status.UNKNOWN_MAP);
    }
  }

  @Test
  void nothingExpiresWhileThePositionThatSavesItIsUnread() throws Exception {
    try (var site = new TestDeployment(ONE)) {
      site.start(state).close();
      long version = site.send(change("'map':'m'," + RING));
      String trip = ACROSS + ",'follow':true,'minMapVersion':" + version;
      takenHoursAgo(
          site,
          request(TO_CORNER + ",'minMapVersion':" + version, "waiting"),
          request(trip, "trip"),
          request(TO_CORNER + ",'minMapVersion':" + version, "silent"));

      String positions = site.cluster.topics().agentPositions();
      try (var holder = site.openTransaction(site.cluster.topics().prefixed("holder"), positions)) {
        site.send(position("waiting", "m", 1, 0, null), position("trip", "m", 1, 0, null));
        site.start(state);
        // By the time this expires, the planner's and the intake's timers have had their turns.
        site.apply(
            change(
                "'map':'m','edits':[{'op':'GOAL','name':'g','ttlMs':1500,'area':{'places':[{'x':0,'y':0}]}}]"));
        site.first(MapStatus.class, status -> "expiry:g".equals(status.getChange()));
        holder.abortTransaction();
      }

      assertThat(site.path("waiting", 1).getCost()).isEqualTo(2);
      assertThat(site.step("trip", 2).getCost()).isEqualTo(2);
      assertThat(site.path("silent", 1).getStatus()).isEqualTo(Status.EXPIRED);
    }
  }

  @Test
  void recordsOlderThanTheBrokerNowAcceptsAreHandled() throws Exception {
    try (var site = new TestDeployment(ONE);
        var admin = Admin.create(site.cluster.adminSettings())) {
      Topics topics = site.cluster.topics();
      long old = System.currentTimeMillis() - Duration.ofDays(2).toMillis();
      sendAt(site, old, topics.mapChanges(), change("'map':'m'," + RING), MapChange.class);
      sendAt(
          site, old, topics.agentPositions(), position("a", "m", 1, 0, null), AgentPosition.class);
      sendAt(
          site,
          old + 1,
          topics.routeRequests(),
          request(TO_CORNER + ",'minMapVersion':1", "a"),
          RouteRequest.class);
      var aDay =
          new AlterConfigOp(
              new ConfigEntry("message.timestamp.before.max.ms", "86400000"),
              AlterConfigOp.OpType.SET);
      for (String topic : admin.listTopics().names().get()) {
        if (topic.startsWith(topics.prefix())) {
          admin
              .incrementalAlterConfigs(
                  Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(aDay)))
              .all()
              .get();
        }
      }

      WayfieldService service = site.startWithoutWaiting(state);
      site.waitUntil(
          () -> service.hasFailed() || !site.seen(FullPath.class, path -> true).isEmpty());

      assertThat(service.hasFailed()).isFalse();
      assertThat(site.path("a", 1).getCost()).isEqualTo(2);
      assertThat(site.path("a", 1).getPositionTime()).isEqualTo(old);
    }
  }

  @Test
  void aRobotWhoseClockWasSetBackIsHeardAgain() {
    try (var site = new TestDeployment(ONE)) {
      site.start(state);
      long version = site.apply(change("'map':'m'," + RING)).getVersion();
      site.send(request(ACROSS + ",'follow':true,'minMapVersion':" + version, "a"));
      site.step("a", 1);

      site.send(position("a", "m", 0, 0, System.currentTimeMillis()));
      site.send(
          position("a", "m", 0, 0, 1000L),
          position("a", "m", 1, 0, 2000L),
          position("a", "m", 2, 0, 3000L));
      site.send(gone("a", 5L));

      assertThat(site.step("a", 3).getCost()).isEqualTo(1);
      assertThat(site.step("a", 4).getStatus()).isEqualTo(Status.CANCELLED);
    }
  }

  @Test
  void overlaysOfOneChangeExpireAsOne() {
    String overlays =
        IntStream.range(0, 200)
            .mapToObj(
                "{'op':'COST','name':'t%03d','factor':1.01,'ttlMs':1000,'area':{'places':[{'x':1,'y':0}]}}"
                    ::formatted)
            .collect(Collectors.joining(","));
    try (var site = new TestDeployment(ONE)) {
      site.start(state);
      long version = site.apply(change("'map':'m'," + RING)).getVersion();
      site.send(request(ACROSS + ",'follow':true,'minMapVersion':" + version, "car"));
      site.path("car", 1);
      site.apply(change("'map':'m','edits':[%s]", overlays));

      assertThat(site.path("car", 2).getCost()).isEqualTo(7);
      assertThat(site.path("car", 3).getCost()).isEqualTo(3);
      assertThat(site.path("car", 3).getChange()).isEqualTo("expiry:t000");
    }
  }

  /** Leaves the journal and the intake's changelog as if it had taken these three hours ago. */
  private static void takenHoursAgo(TestDeployment site, RouteRequest... requests)
      throws Exception {
    String journal = InternalNames.journal(site.cluster);
    String changelog = InternalNames.changelog(site.cluster, IntakeProcessor.NAME);
    var entries = new TopicSerdes(site.cluster).journal;
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    Store store = new MemoryStore();
    JournalWriter writer =
        (partition, entry) -> {
          Headers headers = new ProducerRecord<>(journal, null).headers();
          byte[] value = entries.serialize(journal, headers, entry);
          records.add(new ProducerRecord<>(journal, 0, null, null, value, headers));
        };
    var intake = new Intake(store, Partitioning.SINGLE, 0, 100, writer, Intake.Peers.NONE);
    for (RouteRequest request : requests) {
      intake.onRequest(request, System.currentTimeMillis() - Duration.ofHours(3).toMillis());
    }
    store.forEach(
        (key, value) -> records.add(new ProducerRecord<>(changelog, key.getBytes(UTF_8), value)));
    for (ProducerRecord<byte[], byte[]> record : records) {
      site.sendRaw(record);
    }
  }

  private static <T extends EventRecord> void sendAt(
      TestDeployment site, long time, String topic, T event, Class<T> type) throws Exception {
    byte[] value = site.cluster.serde(type).serializer().serialize(topic, event);
    site.sendRaw(new ProducerRecord<>(topic, 0, time, null, value));
  }
}
