package dev.wayfield.tools.bench;

import dev.wayfield.streams.MeasuredInstance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** The service or the bare topology under test, and what has been measured of it so far. */
final class SystemUnderTest {
  private static final int SIGNIFICANT_DIGITS = 3;

  private final Workload workload;
  private final LoadGenerator generator;
  private final List<MeasuredInstance> instances;
  private final Histogram latencyMicros = new Histogram(SIGNIFICANT_DIGITS);
  private Totals maxRateTotals = new Totals(0, 0, 0, 0, 0);

  private record Totals(long nanos, long positions, long cpuNanos, long records, long bytes) {
    Totals plus(Totals from, Totals to) {
      return new Totals(
          nanos + to.nanos - from.nanos,
          positions + to.positions - from.positions,
          cpuNanos + to.cpuNanos - from.cpuNanos,
          records + to.records - from.records,
          bytes + to.bytes - from.bytes);
    }
  }

  SystemUnderTest(Workload workload, LoadGenerator generator, List<MeasuredInstance> instances) {
    this.workload = workload;
    this.generator = generator;
    this.instances = instances;
  }

  /** Runs both kinds of load, since each has code of its own for the JVM to compile. */
  void warmUp(Duration duration) {
    Duration paced = workload.flatOut() ? duration.dividedBy(3) : duration;
    if (workload.flatOut()) {
      generator.atMaxRate(duration.minus(paced));
    }
    generator.atRate(workload.rate(), paced, new Histogram(SIGNIFICANT_DIGITS));
  }

  void measureLatency(Duration duration) {
    generator.atRate(workload.rate(), duration, latencyMicros);
  }

  void measureThroughput(Duration duration) {
    Totals before = totals();
    generator.atMaxRate(duration);
    maxRateTotals = maxRateTotals.plus(before, totals());
  }

  LoadMetrics figures() {
    double positions = (double) maxRateTotals.positions;
    return new LoadMetrics(
        generator.sent(),
        generator.matcher().answered(),
        generator.matcher().shareFromTables(),
        latencyMicros.getTotalCount(),
        new LoadMetrics.Latency(ms(50), ms(90), ms(99), ms(99.9), ms(100)),
        positions == 0 ? null : 1e9 * positions / maxRateTotals.nanos,
        positions == 0 || instances.isEmpty()
            ? null
            : new LoadMetrics.Cost(
                maxRateTotals.cpuNanos / positions / 1000,
                maxRateTotals.records / positions,
                maxRateTotals.bytes / positions),
        threads());
  }

  private double ms(double percentile) {
    return latencyMicros.getValueAtPercentile(percentile) / 1000.0;
  }

  private Totals totals() {
    return new Totals(
        System.nanoTime(),
        generator.sent(),
        sum(MeasuredInstance::cpuNanos),
        sum(MeasuredInstance::recordsWritten),
        sum(MeasuredInstance::bytesWritten));
  }

  private long sum(ToLongFunction<MeasuredInstance> count) {
    return instances.stream().mapToLong(count).sum();
  }

  private List<LoadMetrics.ThreadShare> threads() {
    List<LoadMetrics.ThreadShare> threads = new ArrayList<>();
    for (int instance = 0; instance < instances.size(); instance++) {
      int thread = 0;
      for (MeasuredInstance.Share share : instances.get(instance).shares()) {
        threads.add(
            new LoadMetrics.ThreadShare(instance + 1, ++thread, share.intake(), share.planner()));
      }
    }
    return threads;
  }
}
