package dev.wayfield.tools.bench;

import dev.wayfield.events.MapDefinition;
import java.time.Duration;

/**
 * What a load test sends.
 *
 * @param rate positions a second, from all agents together, while latency is measured
 * @param duration how long each of latency and throughput is measured
 * @param flatOut whether to measure throughput, by sending as fast as answers come
 */
public record Workload(
    MapDefinition map,
    int agents,
    int goals,
    int rate,
    Duration warmUp,
    Duration duration,
    boolean flatOut) {}
