package dev.wayfield.tools.sim;

import dev.wayfield.events.Status;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * What a simulated fleet saw.
 *
 * @param duration since the fleet got under way
 * @param statuses how many next steps had each status
 * @param fromTables the next steps that a distance table gave
 * @param pushed the next steps that a map change caused
 * @param collisions how often an agent entered a place where another was; empty on a mesh
 * @param medianMs from sending a position to reading its next step
 */
public record SimulationReport(
    Duration duration,
    SortedMap<Status, Long> statuses,
    long nextSteps,
    long fromTables,
    long pushed,
    long arrivals,
    OptionalLong collisions,
    long medianMs,
    long p99Ms) {}
