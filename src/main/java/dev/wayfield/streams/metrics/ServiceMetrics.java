package dev.wayfield.streams.metrics;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.wayfield.engine.Planner.Stats;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.streams.metrics.InstanceCounters.Event;
import dev.wayfield.streams.metrics.PlannerStatistics.Work;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * Registers an instance's metrics with Micrometer, which the rest of the service can run without.
 * Every label has a fixed set of values, and every series is there from the start. Internal.
 */
public final class ServiceMetrics {
  private static final Duration[] LATENCY_BUCKETS =
      LongStream.of(5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 30_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private static final Duration[] ROUND_BUCKETS =
      LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final MeterRegistry registry;
  private final InstanceCounters counters;

  private ServiceMetrics(MeterRegistry registry, InstanceCounters counters) {
    this.registry = registry;
    this.counters = counters;
  }

  public static void bind(
      MeterRegistry registry,
      InstanceCounters counters,
      HealthMonitor health,
      BooleanSupplier isReady) {
    var metrics = new ServiceMetrics(registry, counters);
    metrics.addAnswers();
    metrics.addQueries();
    metrics.addInput();
    metrics.addPlanners();
    metrics.addFaults();
    metrics.addTables();
    metrics.addFleets();
    metrics.addHealth(health, isReady);
  }

  private void addAnswers() {
    Timer latency =
        Timer.builder("wayfield.answer.latency")
            .description("From the journal entry that caused an answer to the answer's commit")
            .serviceLevelObjectives(LATENCY_BUCKETS)
            .register(registry);
    counters.onLatency(ms -> latency.record(ms, MILLISECONDS));
    // OTHER is only a reader's default for an unknown symbol, and is never sent.
    for (Status status : EnumSet.complementOf(EnumSet.of(Status.OTHER))) {
      for (Source source : EnumSet.complementOf(EnumSet.of(Source.OTHER))) {
        FunctionCounter.builder("wayfield.answers", counters, all -> all.answers(status, source))
            .description("Answers sent; a next step and a full path made together are one")
            .tags("status", status.name(), "source", source.name())
            .register(registry);
      }
    }
  }

  private void addQueries() {
    for (Status status :
        List.of(Status.OK, Status.INVALID, Status.UNKNOWN_MAP, Status.EXPIRED, Status.FAILED)) {
      counter(
          "query.answers",
          "Answers to queries",
          all -> all.queryAnswers(status),
          "status",
          status.name());
    }
    sum(
        "open.queries",
        "Queries that are being worked off, or wait for their turn or a map",
        Stats::openQueries);
  }

  private void addInput() {
    count("stale.positions", "Positions older than their agent's latest", Event.STALE_POSITION);
    count("dead.letters", "Records that could not be used", Event.DEAD_LETTER);
    String changes = "Map changes, with the expiries of overlays";
    count("map.changes", changes, Event.CHANGE_ACCEPTED, "result", "accepted");
    count("map.changes", changes, Event.CHANGE_REFUSED, "result", "refused");
  }

  private void addPlanners() {
    sum("planners", "Planners on this instance", planner -> 1);
    sum("trips", "Trips that are being followed", Stats::trips);
    sum("waiting.requests", "Requests that wait for a position or a map", Stats::waitingRequests);
  }

  private void addFaults() {
    String faults = "Faults of Wayfield's own";
    count("faults", faults, Event.KEEPER_FAULT, "part", "keeper");
    count("faults", faults, Event.INTAKE_FAULT, "part", "intake");
    count("faults", faults, Work.FAULTS, "part", "planner");
  }

  private void addTables() {
    sum("tables", "Goals that hold a distance table", Stats::tables);
    sum("table.bytes", "Memory set aside for those tables", Stats::tableBytes);
    sum("table.budget.bytes", "The most that they may take", Stats::tableBudgetBytes);
    sum("hierarchies", "Networks that a contraction hierarchy serves", Stats::hierarchies);
    sum("hierarchy.bytes", "The part of the tables' budget that those take", Stats::hierarchyBytes);
    String lookups = "Lookups of a goal's table in the cache";
    count("table.lookups", lookups, Work.HITS, "result", "hit");
    count("table.lookups", lookups, Work.MISSES, "result", "miss");
    count("table.builds", "Tables built from nothing", Work.BUILDS);
    count("table.repairs", "Tables repaired after a map change", Work.REPAIRS);
    count("table.evictions", "Tables dropped to make room", Work.EVICTIONS);
  }

  private void addFleets() {
    PlannerStatistics planners = counters.planners();
    gauge(
        "fleet.members",
        "Members of the fleets that are coordinated here",
        () -> planners.fleets().members());
    gauge(
        "fleet.held",
        "Members that have a route, and wait for another",
        () -> planners.fleets().held());
    gauge(
        "fleet.jammed",
        "Held members that waiting alone will not help",
        () -> planners.fleets().jammed());
    gauge(
        "fleet.longest.wait.seconds",
        "The longest that a member has been held so far",
        () -> planners.fleets().longestWaitMs() / 1000.0);
    counter("fleet.arrivals", "Members' trips that have arrived", all -> all.planners().arrivals());
    Timer rounds =
        Timer.builder("wayfield.fleet.round")
            .description("The time for a journal entry in which a fleet's round was planned")
            .serviceLevelObjectives(ROUND_BUCKETS)
            .register(registry);
    counters.onRound(nanos -> rounds.record(Duration.ofNanos(nanos)));
  }

  private void addHealth(HealthMonitor health, BooleanSupplier isReady) {
    gauge("ready", "1 while this instance is ready", () -> isReady.getAsBoolean() ? 1 : 0);
    gauge("kafka.reachable", "1 while a broker answers", () -> health.reachesKafka() ? 1 : 0);
    for (String topic : health.topics()) {
      Gauge.builder("wayfield.lag", () -> health.lag(topic))
          .description("Offsets that the whole deployment has yet to commit")
          .tag("topic", topic)
          .register(registry);
    }
  }

  private void count(String name, String help, Event event, String... tags) {
    counter(name, help, all -> all.count(event), tags);
  }

  private void count(String name, String help, Work work, String... tags) {
    counter(name, help, all -> all.planners().total(work), tags);
  }

  private void counter(
      String name, String help, ToLongFunction<InstanceCounters> read, String... tags) {
    FunctionCounter.builder("wayfield." + name, counters, all -> (double) read.applyAsLong(all))
        .description(help)
        .tags(tags)
        .register(registry);
  }

  private void sum(String name, String help, ToLongFunction<Stats> figure) {
    gauge(name, help, () -> counters.planners().now(figure));
  }

  private void gauge(String name, String help, Supplier<Number> read) {
    Gauge.builder("wayfield." + name, read).description(help).register(registry);
  }
}
