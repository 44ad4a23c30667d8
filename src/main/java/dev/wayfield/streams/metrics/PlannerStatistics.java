package dev.wayfield.streams.metrics;

import dev.wayfield.engine.Planner.Stats;
import dev.wayfield.engine.fleet.FleetStats;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The latest statistics of an instance's planners. The planners push them here, so that a scrape
 * never waits for a slow entry.
 */
public final class PlannerStatistics {
  /** Counters that are kept in the totals after their planner has moved elsewhere. */
  enum Work {
    HITS(Stats::tableHits),
    MISSES(Stats::tableMisses),
    BUILDS(Stats::tableBuilds),
    REPAIRS(Stats::tableRepairs),
    EVICTIONS(Stats::tableEvictions),
    FAULTS(Stats::faults);

    @SuppressWarnings("ImmutableEnumChecker") // An accessor has no state.
    private final ToLongFunction<Stats> statistic;

    Work(ToLongFunction<Stats> statistic) {
      this.statistic = statistic;
    }
  }

  private final Map<Integer, Stats> byPartition = new HashMap<>();
  private final Map<Work, Long> ofClosedPlanners = new EnumMap<>(Work.class);

  private final Map<Integer, FleetStats> fleetsByPartition = new HashMap<>();
  private long arrivalsOfClosedPlanners;

  public synchronized void report(int partition, Stats stats, FleetStats fleets) {
    byPartition.put(partition, stats);
    fleetsByPartition.put(partition, fleets);
  }

  public synchronized void leave(int partition, Stats last, FleetStats fleets) {
    fleetsByPartition.remove(partition);
    arrivalsOfClosedPlanners += fleets.arrivals();
    byPartition.remove(partition);
    for (Work work : Work.values()) {
      ofClosedPlanners.merge(work, work.statistic.applyAsLong(last), Long::sum);
    }
  }

  /** The sum over the planners that are here now. */
  synchronized long now(ToLongFunction<Stats> statistic) {
    return byPartition.values().stream().mapToLong(statistic).sum();
  }

  /** The sum over all planners that have been here. */
  synchronized long total(Work work) {
    return ofClosedPlanners.getOrDefault(work, 0L) + now(work.statistic);
  }

  /** The fleets of the planners that are here now. */
  synchronized FleetStats fleets() {
    return fleetsByPartition.values().stream().reduce(FleetStats.NONE, FleetStats::plus);
  }

  /** The members' arrivals at all planners that have been here. */
  synchronized long arrivals() {
    return arrivalsOfClosedPlanners + fleets().arrivals();
  }
}
