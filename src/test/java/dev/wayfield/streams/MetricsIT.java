package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.tools.embedded.SharedCluster;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);
  private static final String ASK =
      "'agent':'%s','id':'%<s','map':'m','from':{'x':0,'y':0},'to':{'x':%d,'y':0},'algorithm':'%s'";
  private static final String BY_TABLE = "wayfield_answers_total{source='TABLE',status='OK'}";
  private static final String BY_SEARCH = "wayfield_answers_total{source='SEARCH',status='OK'}";
  private static final String TIMED = "wayfield_answer_latency_seconds_count";
  private static final long TABLE_BYTES =
      4L * Layouts.of(change("'map':'m'," + RING).getDefine()).nodeCount();

  private final Cluster cluster = SharedCluster.withFreshPrefix();

  @TempDir Path state;

  @ParameterizedTest
  @ValueSource(strings = {"exactly_once_v2", "at_least_once"})
  void countsEachThingThatHappens(String guarantee) throws Exception {
    Cluster faulty = HookedSerdes.afterReading(cluster, MetricsIT::withPlantedFault);
    try (var site =
        new TestDeployment(faulty.withSettings(Map.of("processing.guarantee", guarantee)), ONE)) {
      Supplier<Map<String, Double>> metrics = watch(site.start(state));
      var seriesAtFirst = metrics.get().keySet();
      site.apply(change("'map':'m'," + RING));
      site.apply(change("'map':'nowhere'," + closure("door", 600_000)));
      site.send(
          request(ASK, "searcher", 2, "astar"),
          request(ASK, "outside", 9, "astar"),
          request(ASK + ",'follow':true", "trip", 3, "table"));
      site.step("trip", 1);
      site.send(position("trip", "m", 1, 0, 2000L), position("trip", "m", 0, 0, 1000L));
      site.step("trip", 2);
      site.apply(change("'map':'m'," + closure("door", 600_000)));
      site.step("trip", 3);
      site.send(request("'agent':'lost','map':'m','to':{'x':3,'y':0},'follow':true"));
      site.sendRaw(new ProducerRecord<>(cluster.topics().agentPositions(), new byte[1]));
      site.send(JsonEvents.query("'map':'m','sources':[{'x':0,'y':0}],'within':1"));
      site.send(change("'map':'fault'"), request("'agent':'fault'"));

      Map<String, Double> counted = new HashMap<>();
      counted.put(BY_SEARCH, 1.0);
      counted.put(BY_TABLE, 3.0);
      counted.put("wayfield_answers_total{source='NONE',status='OFF_MAP'}", 1.0);
      counted.put("wayfield_answers_total{source='NONE',status='WAITING'}", 1.0);
      counted.put("wayfield_map_changes_total{result='accepted'}", 2.0);
      counted.put("wayfield_map_changes_total{result='refused'}", 2.0);
      counted.put("wayfield_query_answers_total{status='OK'}", 1.0);
      counted.put("wayfield_stale_positions_total", 1.0);
      counted.put("wayfield_dead_letters_total", 2.0);
      counted.put("wayfield_faults_total{part='keeper'}", 1.0);
      counted.put("wayfield_faults_total{part='intake'}", 1.0);
      counted.put("wayfield_table_builds_total", 1.0);
      counted.put("wayfield_table_repairs_total", 1.0);
      counted.put("wayfield_table_lookups_total{result='miss'}", 1.0);
      counted.put("wayfield_table_lookups_total{result='hit'}", 1.0);
      eventually(() -> assertThat(countersAboveZero(metrics.get())).isEqualTo(counted));
      eventually(
          () ->
              assertThat(metrics.get())
                  .containsEntry(TIMED, 6.0)
                  .containsEntry("wayfield_ready", 1.0)
                  .containsEntry("wayfield_planners", 1.0)
                  .containsEntry("wayfield_trips", 2.0)
                  .containsEntry("wayfield_tables", 1.0)
                  .containsEntry("wayfield_table_bytes", (double) TABLE_BYTES)
                  .containsEntry("wayfield_table_budget_bytes", (double) ONE.tableBudgetBytes()));
      assertThat(metrics.get().keySet()).as("no input adds a series").isEqualTo(seriesAtFirst);
    }
  }

  @Test
  void showsHowAFleetIsDoing() {
    try (var site = new TestDeployment(cluster, ONE)) {
      Supplier<Map<String, Double>> metrics = watch(site.start(state));
      site.apply(change("'map':'m','define':{'grid':{'rows':['...']}}"));
      AgentPosition parked = position("parked", "m", 1, 0, null);
      parked.setCoordinated(true);
      parked.setHalted(true);
      site.send(parked);
      site.first(NextStep.class, NextStep::getGrant);
      site.send(request(ASK + ",'follow':true,'coordinated':true", "r", 1, "auto"));

      eventually(
          () -> {
            Map<String, Double> now = metrics.get();
            assertThat(now)
                .containsEntry("wayfield_fleet_members", 2.0)
                .containsEntry("wayfield_fleet_held", 1.0);
            assertThat(now.get("wayfield_fleet_longest_wait_seconds")).isBetween(0.3, 180.0);
            assertThat(now.get("wayfield_fleet_round_seconds_count")).isPositive();
          });

      site.send(Positions.of("parked", null, null, null, true));
      site.first(NextStep.class, step -> step.getNext() != null);
      site.send(position("r", "m", 1, 0, null));

      eventually(
          () ->
              assertThat(metrics.get())
                  .containsEntry("wayfield_fleet_members", 1.0)
                  .containsEntry("wayfield_fleet_held", 0.0)
                  .containsEntry("wayfield_fleet_jammed", 0.0)
                  .containsEntry("wayfield_fleet_longest_wait_seconds", 0.0)
                  .containsEntry("wayfield_fleet_arrivals_total", 1.0));
    }
  }

  @Test
  void countsStayWithTheInstanceThatDidTheWork() {
    try (var site = new TestDeployment(cluster, ONE.withTableBudgetBytes(TABLE_BYTES))) {
      WayfieldService first = site.start(state);
      Supplier<Map<String, Double>> before = watch(first);
      site.apply(change("'map':'m'," + RING));
      site.send(request(ASK, "a", 2, "table"), request(ASK, "b", 3, "table"));
      site.step("b", 1);
      first.close();

      Supplier<Map<String, Double>> after = watch(site.start(state));
      site.send(request(ASK, "c", 3, "table"));
      eventually(
          () ->
              assertThat(countersAboveZero(after.get()))
                  .isEqualTo(
                      Map.of(
                          BY_TABLE,
                          1.0,
                          "wayfield_table_builds_total",
                          1.0,
                          "wayfield_table_lookups_total{result='hit'}",
                          1.0)));
      assertThat(before.get())
          .containsEntry(BY_TABLE, 2.0)
          .containsEntry("wayfield_table_builds_total", 2.0)
          .containsEntry("wayfield_table_evictions_total", 1.0)
          .containsEntry("wayfield_tables", 0.0)
          .containsEntry("wayfield_planners", 0.0)
          .containsEntry("wayfield_ready", 0.0);
    }
  }

  @Test
  void aStuckThreadShowsAsLagAndWhatItDoesAgainCountsOnce() throws Exception {
    var gate = new Gate();
    String lag = "wayfield_lag{topic='" + cluster.topics().routeRequests() + "'}";
    try (var site = new TestDeployment(HookedSerdes.beforeWriting(cluster, gate::hold), ONE);
        var admin = Admin.create(cluster.adminSettings())) {
      Supplier<Map<String, Double>> metrics = watch(site.start(state));
      site.apply(change("'map':'m'," + RING));
      site.send(request(ASK, "held", 2, "astar"));
      site.waitUntil(() -> gate.tries.get() == 1);
      site.send(request(ASK, "a", 3, "astar"), request(ASK, "b", 1, "astar"));
      eventually(() -> assertThat(metrics.get()).containsEntry(lag, 2.0));

      List<String> ours =
          admin.listTransactions().all().get().stream()
              .map(TransactionListing::transactionalId)
              .filter(id -> id.startsWith(cluster.serviceGroup()))
              .toList();
      admin.fenceProducers(ours).all().get();
      gate.open.countDown();
      site.step("b", 1);

      assertThat(gate.tries).as("the held answer was made again").hasValueGreaterThan(1);
      eventually(() -> assertThat(metrics.get()).containsEntry(lag, 0.0));
      assertThat(metrics.get()).containsEntry(BY_SEARCH, 3.0).containsEntry(TIMED, 3.0);
      assertThat(metrics.get().get("wayfield_answer_latency_seconds_bucket{le='0.005'}"))
          .as("the held answer was slow")
          .isLessThan(3);
    }
  }

  /** Has the keeper fail on the map {@code fault}, and the intake on the agent of that name. */
  private static EventRecord withPlantedFault(EventRecord event) {
    if (event instanceof MapChange change && change.getMap().equals("fault")) {
      return MapChange.newBuilder().setMap("fault").setEdits(null).build();
    }
    if (event instanceof RouteRequest request && request.getAgent().equals("fault")) {
      var planted =
          new RouteRequest() {
            @Override
            public boolean getCancel() {
              throw new IllegalStateException("planted");
            }
          };
      planted.setAgent("fault");
      planted.setVia(List.of());
      return planted;
    }
    return event;
  }

  /** Holds the stream thread on the full path of the request {@code held}. */
  private static final class Gate {
    final CountDownLatch open = new CountDownLatch(1);
    final AtomicInteger tries = new AtomicInteger();

    void hold(EventRecord event) {
      if (event instanceof FullPath path && "held".equals(path.getRequest())) {
        tries.incrementAndGet();
        await().atMost(Duration.ofMinutes(2)).until(() -> open.getCount() == 0);
      }
    }
  }

  private static Supplier<Map<String, Double>> watch(WayfieldService service) {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    ServiceInternals.bindMetrics(service, registry);
    return () -> Scrape.parse(registry.scrape());
  }

  private static Map<String, Double> countersAboveZero(Map<String, Double> samples) {
    samples.entrySet().removeIf(each -> !each.getKey().contains("_total") || each.getValue() == 0);
    return samples;
  }

  private static void eventually(Runnable assertion) {
    await().atMost(Duration.ofSeconds(60)).untilAsserted(assertion::run);
  }
}
