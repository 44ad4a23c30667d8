package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.fleet.Yard.Robot;
import dev.wayfield.events.Moves;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A robot gets a new goal while it has a grant that leads along the top row. */
class NewGoalTest {
  private static final int LOOKAHEAD = 4;

  private final Yard yard =
      Yard.drawn(Moves.FOUR, "............", ".@@@@@.@@@@.", "............").lookahead(LOOKAHEAD);
  private final Robot robot = yard.add("a", 0, 0);

  @BeforeEach
  void setOut() {
    yard.go(robot, 11, 0);
  }

  @Test
  void itsGrantGoesOnGrowingFromItsEnd() {
    yard.go(robot, 4, 2);
    yard.run(1);
    int told = robot.answers.size() - 1;
    yard.finish(40);

    assertThat(robot.trail).contains(JsonEvents.at(6, 1)).hasSize(10);
    assertThat(robot.answers.subList(told, robot.answers.size()))
        .allMatch(
            step ->
                step.getAhead().size()
                    == Math.min(LOOKAHEAD, 10 - robot.trail.indexOf(step.getFrom()) - 1));
  }

  @Test
  void itsGrantStaysOutOfAnothersRoom() {
    Robot other = yard.add("b", 6, 0);
    yard.halt(other, true);
    yard.go(robot, 4, 2);
    yard.run(3);

    assertThat(robot.answers).noneMatch(step -> step.getAhead().contains(other.at));
    yard.finish(60);
  }

  @Test
  void itTurnsBackAtTheEndOfItsGrantIfThatIsShorter() {
    yard.go(robot, 0, 2);
    yard.finish(40);

    assertThat(robot.trail).doesNotContain(JsonEvents.at(5, 0));
  }

  @Test
  void itsGrantDoesNotGrowPastAGoalThatLiesOnIt() {
    yard.go(robot, 2, 0);
    yard.finish(10);

    assertThat(robot.answers).noneMatch(step -> step.getAhead().contains(JsonEvents.at(5, 0)));
  }
}
