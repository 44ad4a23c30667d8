package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Moves;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.TestMaps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Robots that take one granted step a second, and stall now and then. */
class CrowdTest {
  private static final class Robot {
    final String name;
    Place at;
    Place goal;
    Place next;
    int since;
    int stalledUntil;
    int moves;

    Robot(String name, Place at) {
      this.name = name;
      this.at = at;
    }
  }

  private final Map<String, Robot> robots = new TreeMap<>();
  private final List<String> answers = new ArrayList<>();
  private final List<Place> open = new ArrayList<>();
  private final Random random = new Random(1);
  private final LocalRun service = new LocalRun(this::hear);
  private int tick;
  private int arrivals;
  private int longestTask;

  @ParameterizedTest
  @EnumSource(
      value = Moves.class,
      names = {"FOUR", "OCTILE"})
  void aCrowdedWarehouseKeepsMovingAndNobodyStarves(Moves moves) {
    defineWarehouse(moves, 50);
    drive(200, true, false);
    // Robots that never met would finish about 700.
    assertThat(arrivals).isGreaterThan(300);
    assertThat(longestTask).isLessThan(150);
  }

  @Test
  void aRestoredPlannerGivesACrowdTheSameAnswers() {
    var restored = new CrowdTest();
    defineWarehouse(Moves.FOUR, 24);
    restored.defineWarehouse(Moves.FOUR, 24);
    for (CrowdTest each : List.of(this, restored)) {
      each.drive(8, true, each != this);
      Edit closure =
          Edit.newBuilder()
              .setOp(Op.BLOCK)
              .setName("spill")
              .setTtlMs(6000)
              .setArea(TestMaps.box(9, 6, 9, 6))
              .build();
      each.service.accept(MapChange.newBuilder().setMap("m").setEdits(List.of(closure)).build());
      each.drive(12, false, each != this);
    }
    assertThat(restored.answers).isEqualTo(answers);
  }

  @Test
  void idleRobotsArePushedOnlyAsFarAsNeeded() {
    define(Moves.FOUR, List.of("........", "........"));
    for (int x = 0; x < 8; x++) {
      join(Places.at((double) x, 0.0));
    }
    Robot busy = robots.get("r0");
    send(busy, Places.at(7.0, 0.0));
    drive(60, false, false);
    assertThat(arrivals).isEqualTo(1);
    assertThat(busy.moves).isLessThanOrEqualTo(9);
    assertThat(robots.values())
        .filteredOn(robot -> robot != busy)
        .allMatch(robot -> robot.moves <= 2);
  }

  private void defineWarehouse(Moves moves, int count) {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 13; row++) {
      rows.add(row % 2 == 0 ? ".".repeat(25) : ".@@@".repeat(6) + ".");
    }
    define(moves, rows);
    Collections.shuffle(open, random);
    open.subList(0, count).forEach(this::join);
  }

  private void define(Moves moves, List<String> rows) {
    service.accept(
        MapChange.newBuilder().setMap("m").setDefine(TestMaps.grid(moves, rows)).build());
    for (int y = 0; y < rows.size(); y++) {
      for (int x = 0; x < rows.get(y).length(); x++) {
        if (rows.get(y).charAt(x) == '.') {
          open.add(Places.at((double) x, (double) y));
        }
      }
    }
  }

  private void join(Place at) {
    var robot = new Robot("r" + robots.size(), at);
    robots.put(robot.name, robot);
    report(robot);
  }

  private void drive(int ticks, boolean givesGoals, boolean restores) {
    for (int end = tick + ticks; tick < end; ) {
      service.sync(1000L * ++tick);
      List<Robot> stepping =
          robots.values().stream()
              .filter(robot -> robot.next != null && tick >= robot.stalledUntil)
              .toList();
      for (Robot robot : stepping) {
        robot.at = robot.next;
        robot.moves++;
        robot.stalledUntil = random.nextInt(100) == 0 ? tick + 5 : 0;
        if (restores && robot.moves % 3 == 0) {
          service.restartPlanner();
        }
        report(robot);
      }
      robots.values().forEach(robot -> keepBusy(robot, givesGoals));
    }
  }

  private void keepBusy(Robot robot, boolean givesGoals) {
    longestTask = robot.goal == null ? longestTask : Math.max(longestTask, tick - robot.since);
    if (robot.at.equals(robot.goal)) {
      arrivals++;
      robot.goal = null;
    }
    Place goal = open.get(random.nextInt(open.size()));
    if (robot.goal == null && givesGoals && !goal.equals(robot.at)) {
      send(robot, goal);
    }
  }

  private void send(Robot robot, Place goal) {
    robot.goal = goal;
    robot.since = tick;
    service.accept(
        RouteRequest.newBuilder()
            .setAgent(robot.name)
            .setMap("m")
            .setTo(goal)
            .setFollow(true)
            .setAnswer(AnswerKind.NEXT_STEP)
            .build());
  }

  private void report(Robot robot) {
    robot.next = null;
    service.accept(
        AgentPosition.newBuilder()
            .setAgent(robot.name)
            .setMap("m")
            .setAt(robot.at)
            .setCoordinated(true)
            .build());
  }

  private void hear(EventRecord event) {
    if (event instanceof NextStep step && step.getGrant()) {
      answers.add(step.toString());
      robots.get(step.getAgent()).next = step.getAhead().isEmpty() ? null : step.getAhead().get(0);
    }
  }
}
