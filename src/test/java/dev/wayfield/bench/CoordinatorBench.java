package dev.wayfield.bench;

import ch.qos.logback.classic.Level;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.tools.embedded.EmbeddedWayfield;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one coordinator costs and how far it goes, beside the same robots with no fleet. The
 * property {@code robots} is a comma list of the fleets' sizes.
 */
final class CoordinatorBench {
  private static final List<Integer> SIZES =
      Stream.of(System.getProperty("robots", "1000,2000,5000").split(","))
          .map(Integer::valueOf)
          .toList();

  /** Through Kafka, only fleets of this size are compared with plain trips. */
  private static final int COMPARED = SIZES.contains(2000) ? 2000 : SIZES.get(0);

  private static final long TICK_MS = 5;
  private static final long QUIET_MS = 1000;
  private static final int SETTLE_SECONDS = 5;
  private static final int SECONDS = 10;
  private static final long PATIENCE_MS = 40_000;

  /** A deployment, with the clock that it runs by. */
  private interface Site {
    long now();

    void send(EventRecord event);

    /** Lets a tick pass, and hands over the answers that have come. */
    void pass(Consumer<NextStep> answers);

    /** The processor time that counts, so far. */
    double cpuMicros();
  }

  /** One run. {@code pace} is the share of the steps that the robots wanted to take. */
  private record Figures(
      double pace, double heldShare, long medianMs, long p99Ms, double microsPerStep) {}

  private CoordinatorBench() {}

  /** With no Kafka, on a simulated clock, so no robot waits for an answer. */
  static void printInProcess() {
    BenchFigures.table(
        "One coordinator, in process",
        "robots",
        "steps taken, %",
        "answers that are HELD, %",
        "µs a step",
        "with no fleet",
        "ratio",
        "share of a core, %");
    for (boolean coordinated : List.of(false, true)) {
      run(new LocalSite(), "warm-up", COMPARED, coordinated);
    }
    for (int size : SIZES) {
      Figures plain = run(new LocalSite(), "plain", size, false);
      Figures fleet = run(new LocalSite(), "fleet", size, true);
      BenchFigures.row(
          size,
          100 * fleet.pace,
          100 * fleet.heldShare,
          fleet.microsPerStep,
          plain.microsPerStep,
          fleet.microsPerStep / plain.microsPerStep,
          fleet.microsPerStep * fleet.pace * size / 1e4);
    }
  }

  /** The broker, the service and the robots all share this process. */
  static void printThroughKafka() {
    // With no configuration, Logback would write every debug line of the broker and its clients.
    ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME))
        .setLevel(Level.ERROR);
    BenchFigures.table(
        "One coordinator, through Kafka",
        "robots",
        "steps taken, %",
        "answers that are HELD, %",
        "p50, ms",
        "p99, ms",
        "processor time a step, µs");
    try (var system = EmbeddedWayfield.start();
        var sender = EventClients.sender(system.cluster());
        var reader =
            EventClients.reader(
                system.cluster(),
                EventTopic.outputs(system.cluster().topics().prefix()),
                TopicReader.Start.END)) {
      var site = new KafkaSite(sender, reader);
      run(site, "warm-up", COMPARED, true);
      run(site, "plain-warm-up", COMPARED, false);
      for (int size : SIZES) {
        if (size == COMPARED) {
          print(size + ", no fleet", run(site, "plain", size, false));
        }
        print(String.valueOf(size), run(site, "fleet-" + size, size, true));
      }
    }
  }

  private static void print(String label, Figures figures) {
    BenchFigures.row(
        label,
        100 * figures.pace,
        100 * figures.heldShare,
        figures.medianMs,
        figures.p99Ms,
        figures.microsPerStep);
  }

  private static Figures run(Site site, String map, int size, boolean coordinated) {
    var robots = new BenchRobots(map, size, coordinated, site::now);
    site.send(robots.definition());
    // The robots' requests name no version, so the map must be there first.
    drive(site, robots, false, site.now() + 500, () -> false);
    robots.place();
    drive(
        site, robots, false, site.now() + PATIENCE_MS, () -> !coordinated || robots.areAnswered());
    robots.startTrips();
    drive(site, robots, false, site.now() + PATIENCE_MS, robots::areAnswered);
    robots.setOut();
    drive(site, robots, true, site.now() + SETTLE_SECONDS * 1000, () -> false);
    robots.startCounting();
    double cpuBefore = site.cpuMicros();
    drive(site, robots, true, site.now() + SECONDS * 1000, () -> false);
    var figures =
        new Figures(
            (double) robots.steps / size / SECONDS,
            (double) robots.held / robots.answers,
            robots.latencyMs.getValueAtPercentile(50),
            robots.latencyMs.getValueAtPercentile(99),
            (site.cpuMicros() - cpuBefore) / robots.steps);
    robots.leave();
    robots.send(site::send);
    drain(site);
    return figures;
  }

  /** A backlog must not spill into the next run. */
  private static void drain(Site site) {
    long until = site.now() + PATIENCE_MS;
    var lastAnswer = new AtomicLong(site.now());
    while (site.now() < Math.min(until, lastAnswer.get() + QUIET_MS)) {
      site.pass(answer -> lastAnswer.set(site.now()));
    }
  }

  private static void drive(
      Site site, BenchRobots robots, boolean moving, long until, BooleanSupplier isDone) {
    while (site.now() < until && !isDone.getAsBoolean()) {
      if (moving) {
        robots.tick();
      }
      robots.send(site::send);
      site.pass(robots::onAnswer);
    }
  }

  /** It counts only the time of the keeper, the intake and the planner. */
  private static final class LocalSite implements Site {
    private final List<EventRecord> input = new ArrayList<>();
    private final List<EventRecord> output = new ArrayList<>();
    private final LocalRun run = new LocalRun(output::add);
    private long now = 1_000_000;
    private double cpuMicros;

    @Override
    public long now() {
      return now;
    }

    @Override
    public void send(EventRecord event) {
      input.add(event);
    }

    @Override
    public void pass(Consumer<NextStep> answers) {
      now += TICK_MS;
      cpuMicros +=
          BenchFigures.processorMicros(
              () -> {
                input.forEach(run::accept);
                run.sync(now);
              });
      handOver(output.stream(), answers);
      input.clear();
      output.clear();
    }

    @Override
    public double cpuMicros() {
      return cpuMicros;
    }
  }

  private record KafkaSite(EventSender sender, TopicReader reader) implements Site {
    @Override
    public long now() {
      return System.currentTimeMillis();
    }

    @Override
    public void send(EventRecord event) {
      var unused = sender.send(event);
    }

    @Override
    public void pass(Consumer<NextStep> answers) {
      handOver(
          reader.poll(Duration.ofMillis(TICK_MS)).stream().map(TopicReader.Received::event),
          answers);
    }

    @Override
    public double cpuMicros() {
      return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e3;
    }
  }

  private static void handOver(Stream<EventRecord> events, Consumer<NextStep> answers) {
    events.filter(NextStep.class::isInstance).map(NextStep.class::cast).forEach(answers);
  }
}
