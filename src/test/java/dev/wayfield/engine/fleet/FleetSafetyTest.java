package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs fleets of bodies that have a collision check of their own. */
class FleetSafetyTest {
  private static final long TIMES = Long.getLong("wayfield.seeds.times", 1);
  private static final long FIRST_SEED = Long.getLong("wayfield.simulation.seed", 0);

  @ParameterizedTest
  @EnumSource
  void bodiesNeverTouch(Site.Kind kind) {
    long seeds = (kind == Site.Kind.FINE_GRID ? 2 : 6) * TIMES;
    int arrivals = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
      try {
        arrivals += new FleetRun(kind, seed, false, step -> step).run(90).arrivals();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(kind + ", seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat((long) arrivals).isGreaterThan(3 * seeds);
  }

  @ParameterizedTest
  @EnumSource
  void aRestoredServiceGivesTheSameAnswers(Site.Kind kind) {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TIMES; seed++) {
      List<String> restored = new FleetRun(kind, seed, true, step -> step).run(25).outputs();
      List<String> straight = new FleetRun(kind, seed, false, step -> step).run(25).outputs();
      for (int i = 0; i < straight.size(); i++) {
        assertThat(restored.get(i)).as("seed %d, output %d", seed, i).isEqualTo(straight.get(i));
      }
      assertThat(restored).hasSameSizeAs(straight);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aServiceThatGrantsWhatItOnlyForecastsIsCaught(Site.Kind kind) {
    UnaryOperator<NextStep> tooFar =
        step -> {
          List<Place> ahead = new ArrayList<>(step.getAhead());
          step.getHorizon().stream()
              .takeWhile(place -> Body.indexOf(Body.stretchOf(step), place) < 0)
              .forEach(ahead::add);
          return NextStep.newBuilder(step).setAhead(ahead).build();
        };
    assertThatThrownBy(
            () ->
                LongStream.range(0, 20)
                    .forEach(
                        seed ->
                            new FleetRun(kind, seed, false, tooFar).checkingOnlyBodies().run(90)))
        .hasMessageStartingWith("collision");
  }
}
