package dev.wayfield.load;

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

/** One run of the load test. Another thread may {@link #stop} it, and it still clears up. */
public final class LoadTest {
  /** The sides take turns, so that whatever else the machine does falls on both. */
  private static final int TURNS = 5;

  private static final int WARM_UP_TURNS = 2;
  private static final int SAMPLE_RATE = 10_000;
  private static final Duration SAMPLE_TIME = Duration.ofMillis(100);

  private final String name = "bench-" + UUID.randomUUID().toString().substring(0, 8);
  private final Workload workload;
  private final Trips trips;
  private final Consumer<String> progress;
  private volatile boolean stopped;

  /**
   * @param progress hears a sentence at each stage
   */
  public LoadTest(Workload workload, Consumer<String> progress) {
    this.workload = workload;
    this.trips = new Trips(name, workload);
    this.progress = progress;
  }

  /** Drives the service that runs on the cluster, with a map and agents of the test's own. */
  public Outcome onDeployed(Cluster cluster) {
    progress.accept("Starting trips on a map named " + name + ".");
    try (Cleanup removal = () -> trips.end(cluster);
        var generator = new Generator(cluster, trips.start(cluster), false, () -> stopped)) {
      var service = new Side(workload, generator, List.of());
      warmUp(service);
      measure(List.of(service));
      return new Outcome(service.figures(), null);
    }
  }

  /** Starts a deployment of its own on the cluster, and with {@code baseline} a bare one too. */
  public Outcome onItsOwn(Cluster host, ServiceOptions options, int instances, boolean baseline)
      throws IOException {
    try (var ours = new ScratchDeployment(host, name, progress)) {
      progress.accept("Starting the service under the prefix " + ours.cluster().topics().prefix());
      ours.start(instances, at -> MeasuredInstance.startService(at, options), () -> stopped);
      Fleet fleet = trips.start(ours.cluster());
      try (var generator = new Generator(ours.cluster(), fleet, false, () -> stopped)) {
        var service = new Side(workload, generator, ours.instances());
        warmUp(service);
        if (!baseline) {
          measure(List.of(service));
          return new Outcome(service.figures(), null);
        }
        try (var bare = new ScratchDeployment(host, name + "-bare", progress)) {
          progress.accept("Starting the bare topology.");
          // It copies the sizes of the service's latest records, however short the warm-up was.
          generator.atRate(SAMPLE_RATE, SAMPLE_TIME, new Histogram(1));
          bare.start(
              instances,
              at -> MeasuredInstance.startBare(at, options, ours.cluster()),
              () -> stopped);
          return compare(service, bare, fleet);
        }
      }
    }
  }

  /** Makes the run end with a {@link CancellationException}. */
  public void stop() {
    stopped = true;
  }

  private Outcome compare(Side service, ScratchDeployment deployment, Fleet fleet) {
    try (var generator = new Generator(deployment.cluster(), fleet, true, () -> stopped)) {
      var bare = new Side(workload, generator, deployment.instances());
      warmUp(bare);
      measure(List.of(service, bare));
      return new Outcome(service.figures(), bare.figures());
    }
  }

  /** Half of a side's warm-up comes alone, and half once the code that they share has met both. */
  private void warmUp(Side side) {
    progress.accept("Warming up.");
    side.warmUp(workload.warmUp().dividedBy(WARM_UP_TURNS));
  }

  private void measure(List<Side> sides) {
    sides.forEach(side -> side.warmUp(workload.warmUp().dividedBy(WARM_UP_TURNS)));
    progress.accept("Timing answers at " + workload.rate() + " positions a second.");
    inTurns(sides, Side::measureLatency);
    if (workload.flatOut()) {
      progress.accept("Sending as fast as answers come.");
      inTurns(sides, Side::measureThroughput);
    }
  }

  private void inTurns(List<Side> sides, BiConsumer<Side, Duration> measure) {
    // A turn much under a second would be mostly its start and its end.
    long turns = Math.max(1, Math.min(TURNS, workload.duration().toSeconds()));
    List<Side> order = new ArrayList<>(sides);
    for (int turn = 0; turn < turns; turn++) {
      order.forEach(side -> measure.accept(side, workload.duration().dividedBy(turns)));
      Collections.reverse(order);
    }
  }

  private interface Cleanup extends AutoCloseable {
    @Override
    void close();
  }
}
