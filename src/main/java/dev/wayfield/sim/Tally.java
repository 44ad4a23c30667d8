package dev.wayfield.sim;

import dev.wayfield.events.Cause;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Counts a fleet's answers. The client's thread and the simulation's both use it. */
final class Tally {
  private final SortedMap<Status, Long> statuses = new TreeMap<>();
  private final Histogram latencyMs = new Histogram(3);
  private final Map<String, Set<String>> agentsByChange = new HashMap<>();
  private long nextSteps;
  private long fromTables;
  private long pushed;
  private long arrivals;
  private long lastHeardMs;

  Tally(long nowMs) {
    lastHeardMs = nowMs;
  }

  synchronized void heard(NextStep step, long nowMs) {
    lastHeardMs = nowMs;
    nextSteps++;
    statuses.merge(step.getStatus(), 1L, Long::sum);
    fromTables += step.getSource() == Source.TABLE ? 1 : 0;
    if (step.getCause() == Cause.POSITION && step.getPositionTime() != null) {
      latencyMs.recordValue(Math.max(0, nowMs - step.getPositionTime()));
    } else if (step.getCause() == Cause.MAP_CHANGE) {
      pushed++;
      Set<String> told = agentsByChange.get(step.getChange());
      if (told != null) {
        told.add(step.getAgent());
      }
    }
  }

  synchronized void arrived() {
    arrivals++;
  }

  synchronized long nextSteps() {
    return nextSteps;
  }

  synchronized long lastHeardMs() {
    return lastHeardMs;
  }

  /** Starts to count the agents that this change reaches. */
  synchronized void watch(String change) {
    agentsByChange.put(change, new HashSet<>());
  }

  /** Ends that count. */
  synchronized int agentsToldOf(String change) {
    Set<String> told = agentsByChange.remove(change);
    return told == null ? 0 : told.size();
  }

  synchronized Report report(Duration duration) {
    return new Report(
        duration,
        new TreeMap<>(statuses),
        nextSteps,
        fromTables,
        pushed,
        arrivals,
        latencyMs.getValueAtPercentile(50),
        latencyMs.getValueAtPercentile(99));
  }
}
