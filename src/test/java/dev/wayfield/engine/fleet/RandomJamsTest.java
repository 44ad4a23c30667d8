package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds fleets on small, crowded maps to what an exhaustive search says can be done. */
class RandomJamsTest {
  private static final long SEEDS = 25 * Long.getLong("wayfield.seeds.times", 1);
  private static final long FIRST_SEED = Long.getLong("wayfield.simulation.seed", 0);

  @ParameterizedTest
  @EnumSource
  void allWhoCanArriveDoAndTheRestAreToldWhy(Puzzle.Kind kind) {
    List<Puzzle.Chance> all = new ArrayList<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      try {
        all.addAll(play(kind, seed));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(kind + ", seed " + seed + ": " + e.getMessage(), e);
      }
    }
    assertThat(all).contains(Puzzle.Chance.ALWAYS);
  }

  private static List<Puzzle.Chance> play(Puzzle.Kind kind, long seed) {
    var puzzle = new Puzzle(kind, new Random(new Random(seed).nextLong()));
    List<Puzzle.Chance> chances = puzzle.solve();
    Yard yard =
        new Yard(puzzle.change, seed)
            .lookahead(seed % 3 == 0 ? 4 : 0)
            .restoreEvery(seed % 5 == 0 ? 1 : 0);
    List<Yard.Robot> robots = new ArrayList<>();
    for (int i = 0; i < chances.size(); i++) {
      robots.add(yard.add("r" + i, puzzle.places.get(puzzle.starts.get(i)), puzzle.radii.get(i)));
    }
    for (int i = 0; i < chances.size(); i++) {
      if (puzzle.goals.get(i) >= 0) {
        yard.go(robots.get(i), puzzle.places.get(puzzle.goals.get(i)));
      }
    }
    yard.run(400, () -> robots.stream().noneMatch(Yard.Robot::isUnderWay));
    int answers = robots.stream().mapToInt(robot -> robot.answers.size()).sum();

    for (int i = 0; i < chances.size(); i++) {
      NextStep told = robots.get(i).told();
      if (chances.get(i) != Puzzle.Chance.UNCERTAIN) {
        assertThat(robots.get(i).isUnderWay())
            .as("%s, but %s", chances.get(i), told)
            .isEqualTo(chances.get(i) == Puzzle.Chance.NEVER);
      }
      if (robots.get(i).isUnderWay() && told.getStatus() != Status.UNREACHABLE) {
        assertThat(told.getStatus()).as("%s", told).isEqualTo(Status.HELD);
        assertThat(told.getWaitingFor()).as("%s", told).isNotNull();
        assertThat(told.getMessage()).as("%s", told).contains("jammed");
      }
    }
    if (robots.stream().anyMatch(Yard.Robot::isUnderWay)) {
      yard.run(20);
      assertThat(robots.stream().mapToInt(robot -> robot.answers.size()).sum())
          .as("answers, once all is still")
          .isEqualTo(answers);
    }
    return chances;
  }
}
