package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Cause;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

/**
 * Random edits, requests, moves, chases, evictions and restarts, with every output checked.
 *
 * <p>{@code -Dwayfield.simulation.time=PT1H} goes on through the seeds for an hour, and {@code
 * -Dwayfield.simulation.seed=N} starts at that seed, or with no time runs it alone.
 */
class SimulationTest {
  private static final int BRIEF_SEEDS = 50;

  @Test
  void everyOutputKeepsTheContract() {
    Long chosenSeed = Long.getLong("wayfield.simulation.seed");
    String time = System.getProperty("wayfield.simulation.time");
    long first = chosenSeed == null ? 0 : chosenSeed;
    long leastSeeds = chosenSeed == null ? BRIEF_SEEDS : 1;
    Instant end = Instant.now().plus(time == null ? Duration.ZERO : Duration.parse(time));

    var coverage = new Coverage();
    long seed = first;
    while (seed < first + leastSeeds || Instant.now().isBefore(end)) {
      CheckedRun.run(seed++, coverage);
    }

    System.out.printf("Simulated seeds %d to %d: %s%n", first, seed - 1, coverage);
    if (seed - first >= BRIEF_SEEDS) {
      assertThat(coverage.statuses.keySet())
          .isEqualTo(EnumSet.complementOf(EnumSet.of(Status.HELD, Status.FAILED, Status.OTHER)));
      assertThat(coverage.causes.keySet())
          .isEqualTo(EnumSet.complementOf(EnumSet.of(Cause.TRAFFIC, Cause.OTHER)));
      assertThat(coverage.sources.keySet()).contains(Source.TABLE, Source.SEARCH);
    }
  }
}
