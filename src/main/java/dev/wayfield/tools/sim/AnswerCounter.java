package dev.wayfield.tools.sim;

import dev.wayfield.events.Cause;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Counts a fleet's answers. The client's thread and the simulation's both use it. */
final class AnswerCounter {
  private final SortedMap<Status, Long> statuses = new TreeMap<>();
  private final Histogram latencyMs = new Histogram(3);
  private final Map<String, Set<String>> agentsByChange = new HashMap<>();
  private final Map<String, Double> secondsByAgent = new HashMap<>();
  private long nextSteps;
  private long fromTables;
  private long pushed;
  private long arrivals;
  private long lastAnswerMs;
  private long mapVersion;

  AnswerCounter(long nowMs) {
    lastAnswerMs = nowMs;
  }

  synchronized void record(NextStep step, long nowMs) {
    lastAnswerMs = nowMs;
    nextSteps++;
    mapVersion = Math.max(mapVersion, step.getMapVersion());
    secondsByAgent.compute(step.getAgent(), (agent, old) -> step.getSeconds());
    statuses.merge(step.getStatus(), 1L, Long::sum);
    fromTables += step.getSource() == Source.TABLE ? 1 : 0;
    if (step.getCause() == Cause.POSITION && step.getPositionTime() != null) {
      latencyMs.recordValue(Math.max(0, nowMs - step.getPositionTime()));
    } else if (step.getCause() == Cause.MAP_CHANGE) {
      pushed++;
      Set<String> notified = agentsByChange.get(step.getChange());
      if (notified != null) {
        notified.add(step.getAgent());
      }
    }
  }

  synchronized void recordArrival() {
    arrivals++;
  }

  synchronized long nextSteps() {
    return nextSteps;
  }

  /** Of the agents whose latest answer gives a time; NaN if none does. */
  synchronized double meanSecondsLeft() {
    return secondsByAgent.values().stream()
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(Double.NaN);
  }

  /** The latest that any answer was for. */
  synchronized long mapVersion() {
    return mapVersion;
  }

  synchronized long lastAnswerMs() {
    return lastAnswerMs;
  }

  /** Starts to count the agents that this change reaches. */
  synchronized void watch(String change) {
    agentsByChange.put(change, new HashSet<>());
  }

  /** Ends that count, and returns it. */
  synchronized int stopWatching(String change) {
    Set<String> notified = agentsByChange.remove(change);
    return notified == null ? 0 : notified.size();
  }

  synchronized SimulationReport report(Duration duration, OptionalLong collisions) {
    return new SimulationReport(
        duration,
        new TreeMap<>(statuses),
        nextSteps,
        fromTables,
        pushed,
        arrivals,
        collisions,
        latencyMs.getValueAtPercentile(50),
        latencyMs.getValueAtPercentile(99));
  }
}
