package dev.wayfield.tools.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was measured of the service, or of the bare topology. The names are the JSON keys.
 *
 * @param sent all positions, those of the warm-up included
 * @param shareFromTables of the next steps, those that a distance table gave
 * @param timed how many positions the latencies are of
 * @param throughput positions answered a second when flat out, or null if that was not tried
 * @param perPosition null if the instances are in another process, or it was not run flat out
 * @param threads empty if the instances are in another process
 */
public record LoadMetrics(
    long sent,
    long answered,
    double shareFromTables,
    long timed,
    Latency latencyMs,
    @Nullable Double throughput,
    @Nullable Cost perPosition,
    List<ThreadShare> threads) {

  /** From when a position was due to be sent until its next step was read. */
  public record Latency(double p50, double p90, double p99, double p999, double max) {}

  /** What the instances spent and wrote. Brokers and the load's own clients are not counted. */
  public record Cost(double cpuMicros, double records, double bytes) {}

  /** The records that one stream thread's intakes and planners read. Both numbers start at 1. */
  public record ThreadShare(int instance, int thread, long intake, long planner) {}
}
