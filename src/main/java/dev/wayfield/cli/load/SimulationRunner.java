package dev.wayfield.cli.load;

import static java.util.stream.Collectors.joining;

import dev.wayfield.cli.maps.MapText;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.sim.Simulation;
import dev.wayfield.tools.sim.SimulationReport;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Runs a simulated fleet and prints a summary, also when Ctrl-C ends it. */
final class SimulationRunner implements AutoCloseable {
  static final Duration UNTIL_STOPPED = ChronoUnit.FOREVER.getDuration();

  private final WayfieldClient client;
  private final PrintWriter out;
  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean stopping;

  SimulationRunner(WayfieldClient client, PrintWriter out) {
    this.client = client;
    this.out = out;
  }

  void run(String mapName, LiveMap map, Simulation.Settings settings, Duration duration)
      throws InterruptedException {
    try {
      out.printf(
          "%d %s set out on %s, a %s of %s.%s%n",
          settings.agents(),
          settings.coordinated() ? "coordinated agents" : "agents",
          mapName,
          map.layout().kind(),
          MapText.size(map.layout()),
          duration.equals(UNTIL_STOPPED) ? " Ctrl-C stops them." : "");
      SimulationReport report =
          new Simulation(client, mapName, map, settings)
              .run(soFar -> stopping || soFar.duration().compareTo(duration) >= 0, out::println);
      if (!report.duration().isZero()) {
        print(report);
      }
    } finally {
      finished.countDown();
    }
  }

  private void print(SimulationReport report) {
    double seconds = report.duration().toMillis() / 1000.0;
    long steps = report.nextSteps();
    String statuses =
        report.statuses().entrySet().stream()
            .map(entry -> String.format(Locale.ROOT, "%,d %s", entry.getValue(), entry.getKey()))
            .collect(joining(", "));
    out.printf(Locale.ROOT, "%nIn %.0f s:%n", seconds);
    out.printf(Locale.ROOT, "  arrivals    %,d%n", report.arrivals());
    report.collisions().ifPresent(count -> out.printf(Locale.ROOT, "  collisions  %,d%n", count));
    out.printf(
        Locale.ROOT,
        "  next steps  %,d (%,.0f a second), %.0f%% from distance tables%n",
        steps,
        steps / seconds,
        100.0 * report.fromTables() / steps);
    out.printf(Locale.ROOT, "  statuses    %s%n", statuses);
    out.printf(Locale.ROOT, "  pushed      %,d answers after map changes%n", report.pushed());
    out.printf(
        Locale.ROOT,
        "  latency     %,d ms median, %,d ms at the 99th percentile, from position to next step%n",
        report.medianMs(),
        report.p99Ms());
  }

  /** Stops the run from another thread, and gives it time to remove its agents. */
  @Override
  public void close() {
    stopping = true;
    try {
      var unused = finished.await(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
