package dev.wayfield.tools.bench;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.MeasuredInstance;
import dev.wayfield.streams.ServiceOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** One run of the load test. Another thread may {@link #stop} it, and it still cleans up. */
public final class LoadTest {
  /**
   * The service and the baseline are measured in alternating rounds, so that other load on the
   * machine affects both.
   */
  private static final int ROUNDS = 5;

  private static final int WARM_UP_ROUNDS = 2;
  private static final int SAMPLE_RATE = 10_000;
  private static final Duration SAMPLE_TIME = Duration.ofMillis(100);

  private final String name = "bench-" + UUID.randomUUID().toString().substring(0, 8);
  private final Workload workload;
  private final LoadTestTrips trips;
  private final Consumer<String> progress;
  private volatile boolean stopped;

  /**
   * @param progress receives a sentence at each stage
   */
  public LoadTest(Workload workload, Consumer<String> progress) {
    this.workload = workload;
    this.trips = new LoadTestTrips(name, workload);
    this.progress = progress;
  }

  /** Drives the service that runs on the cluster, with a map and agents of the test's own. */
  public LoadTestResult onDeployed(Cluster cluster) {
    progress.accept("Starting trips on a map named " + name + ".");
    try (Cleanup removal = () -> trips.end(cluster);
        var generator = new LoadGenerator(cluster, trips.start(cluster), false, () -> stopped)) {
      var service = new SystemUnderTest(workload, generator, List.of());
      warmUp(service);
      measure(List.of(service));
      return new LoadTestResult(service.figures(), null);
    }
  }

  /** Starts a deployment of its own on the cluster, and with {@code baseline} a bare one too. */
  public LoadTestResult onItsOwn(
      Cluster host, ServiceOptions options, int instances, boolean baseline) throws IOException {
    try (var ours = new TemporaryDeployment(host, name, progress)) {
      progress.accept("Starting the service under the prefix " + ours.cluster().topics().prefix());
      ours.start(instances, at -> MeasuredInstance.startService(at, options), () -> stopped);
      RoundRobinAgents agents = trips.start(ours.cluster());
      try (var generator = new LoadGenerator(ours.cluster(), agents, false, () -> stopped)) {
        var service = new SystemUnderTest(workload, generator, ours.instances());
        warmUp(service);
        if (!baseline) {
          measure(List.of(service));
          return new LoadTestResult(service.figures(), null);
        }
        try (var bare = new TemporaryDeployment(host, name + "-bare", progress)) {
          progress.accept("Starting the bare topology.");
          // The baseline copies the sizes of the service's latest records, so make sure there are
          // some.
          generator.atRate(SAMPLE_RATE, SAMPLE_TIME, new Histogram(1));
          bare.start(
              instances,
              at -> MeasuredInstance.startBare(at, options, ours.cluster()),
              () -> stopped);
          return compare(service, bare, agents);
        }
      }
    }
  }

  /** Makes the run end with a {@link CancellationException}. */
  public void stop() {
    stopped = true;
  }

  private LoadTestResult compare(
      SystemUnderTest service, TemporaryDeployment deployment, RoundRobinAgents agents) {
    try (var generator = new LoadGenerator(deployment.cluster(), agents, true, () -> stopped)) {
      var bare = new SystemUnderTest(workload, generator, deployment.instances());
      warmUp(bare);
      measure(List.of(service, bare));
      return new LoadTestResult(service.figures(), bare.figures());
    }
  }

  /**
   * Runs the first half of the warm-up. The second half runs once the JIT has seen the shared code
   * used by both systems.
   */
  private void warmUp(SystemUnderTest system) {
    progress.accept("Warming up.");
    system.warmUp(workload.warmUp().dividedBy(WARM_UP_ROUNDS));
  }

  private void measure(List<SystemUnderTest> systems) {
    systems.forEach(system -> system.warmUp(workload.warmUp().dividedBy(WARM_UP_ROUNDS)));
    progress.accept("Timing answers at " + workload.rate() + " positions a second.");
    alternate(systems, SystemUnderTest::measureLatency);
    if (workload.flatOut()) {
      progress.accept("Sending as fast as answers come.");
      alternate(systems, SystemUnderTest::measureThroughput);
    }
  }

  private void alternate(
      List<SystemUnderTest> systems, BiConsumer<SystemUnderTest, Duration> measure) {
    // A round much shorter than a second would be mostly ramp-up and drain.
    long rounds = Math.max(1, Math.min(ROUNDS, workload.duration().toSeconds()));
    List<SystemUnderTest> order = new ArrayList<>(systems);
    for (int round = 0; round < rounds; round++) {
      order.forEach(system -> measure.accept(system, workload.duration().dividedBy(rounds)));
      Collections.reverse(order);
    }
  }

  private interface Cleanup extends AutoCloseable {
    @Override
    void close();
  }
}
