package dev.wayfield.tools.bench;

import org.jspecify.annotations.Nullable;

/** The figures of a load test. The ratios are the service's over the bare topology's. */
public record LoadTestResult(LoadMetrics service, @Nullable LoadMetrics baseline) {
  /** Null unless both sides were run flat out. */
  public @Nullable Double throughputRatio() {
    return baseline == null || baseline.throughput() == null || service.throughput() == null
        ? null
        : service.throughput() / baseline.throughput();
  }

  public @Nullable Double p99Ratio() {
    return baseline == null ? null : service.latencyMs().p99() / baseline.latencyMs().p99();
  }
}
