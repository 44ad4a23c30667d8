package dev.wayfield.streams;

import dev.wayfield.planner.Planner.Stats;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The latest figures of an instance's planners. The planners report them, so that a reader never
 * waits for a slow entry.
 */
final class PlannerCensus {
  /** A planner counts these from its own start, and they are kept when it leaves. */
  enum Work {
    HITS(Stats::tableHits),
    MISSES(Stats::tableMisses),
    BUILDS(Stats::tableBuilds),
    REPAIRS(Stats::tableRepairs),
    EVICTIONS(Stats::tableEvictions),
    FAULTS(Stats::faults);

    @SuppressWarnings("ImmutableEnumChecker") // An accessor has no state.
    private final ToLongFunction<Stats> figure;

    Work(ToLongFunction<Stats> figure) {
      this.figure = figure;
    }
  }

  private final Map<Integer, Stats> byPartition = new HashMap<>();
  private final Map<Work, Long> ofThoseGone = new EnumMap<>(Work.class);

  synchronized void report(int partition, Stats stats) {
    byPartition.put(partition, stats);
  }

  synchronized void leave(int partition, Stats last) {
    byPartition.remove(partition);
    for (Work work : Work.values()) {
      ofThoseGone.merge(work, work.figure.applyAsLong(last), Long::sum);
    }
  }

  /** The sum over the planners that are here now. */
  synchronized long now(ToLongFunction<Stats> figure) {
    return byPartition.values().stream().mapToLong(figure).sum();
  }

  /** The sum over all planners that have been here. */
  synchronized long total(Work work) {
    return ofThoseGone.getOrDefault(work, 0L) + now(work.figure);
  }
}
