package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.fleet.Yard.Robot;
import dev.wayfield.events.Moves;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The jams that fleets are known for, one by one. */
class JamsTest {
  private static final String[] TWO_WAYS = {
    "....................", ".@@@@@@@@@@@@@@@@@@.", "...................."
  };

  @ParameterizedTest
  @CsvSource({"1, 0", "15, 0", "28, 0", "1, 5", "28, 5"})
  void twoThatMeetHeadOnPassAtTheOnlyBay(int bay, double lookahead) {
    Yard yard =
        Yard.drawn(Moves.FOUR, ".".repeat(30), "@".repeat(bay) + "." + "@".repeat(29 - bay))
            .lookahead(lookahead);
    Robot a = yard.add("a", 0, 0);
    Robot b = yard.add("b", 29, 0);
    yard.go(a, 29, 0);
    yard.go(b, 0, 0);

    yard.finish(130);

    assertThat(a.answers)
        .extracting(NextStep::getMessage)
        .noneMatch(message -> message != null && message.contains("jammed"));
  }

  @Test
  void twoColumnsThatMeetInALongAislePass() {
    Yard yard =
        Yard.drawn(
                Moves.FOUR,
                "..." + "@".repeat(40) + "...",
                ".".repeat(46),
                "..." + "@".repeat(40) + "...")
            .restoreEvery(9);
    for (int i = 0; i < 4; i++) {
      yard.add("w" + i, 10 + i, 1);
      yard.add("e" + i, 35 - i, 1);
    }
    for (Robot robot : yard.robots()) {
      int i = robot.name.charAt(1) - '0';
      yard.go(robot, robot.name.startsWith("w") ? 45 - i / 3 : i / 3, i % 3);
    }

    yard.finish(400);
  }

  @Test
  void anIdleRobotGivesWayWithNoRequest() {
    Yard yard = Yard.drawn(Moves.FOUR, "........", "@.@@@@@@");
    Robot a = yard.add("a", 3, 0);
    Robot idle = yard.add("idle", 6, 0);
    yard.go(a, 7, 0);

    yard.finish(50);

    assertThat(idle.answers)
        .anyMatch(step -> step.getRequest() == null && !step.getAhead().isEmpty());
  }

  @Test
  void theOrderInADeadEndIsReversed() {
    Yard yard = Yard.drawn(Moves.FOUR, "...@@@@@@", ".........", "...@@@@@@").restoreEvery(5);
    for (int i = 0; i < 5; i++) {
      yard.add("r" + i, 4 + i, 1);
    }
    for (Robot robot : yard.robots()) {
      yard.go(robot, (int) (12 - robot.at.getX()), 1);
    }

    yard.finish(300);
  }

  @Test
  void fourThatWouldRotateTakeTurns() {
    Yard yard = Yard.drawn(Moves.FOUR, "...", "...");
    List<Robot> ring =
        List.of(yard.add("a", 0, 0), yard.add("b", 1, 0), yard.add("c", 1, 1), yard.add("d", 0, 1));
    for (int i = 0; i < 4; i++) {
      yard.go(ring.get(i), ring.get((i + 1) % 4).at);
    }

    yard.finish(60);
  }

  @Test
  void anIdleRobotLeavesAZoneThatItFills() {
    Yard yard = Yard.drawn(Moves.FOUR, ".......", ".......");
    yard.edit(
        "{'op':'ZONE','name':'z','capacity':1,'area':{'places':[{'x':3,'y':0},{'x':3,'y':1}]}}");
    Robot idle = yard.add("idle", 3, 1);
    yard.go(yard.add("a", 0, 0), 6, 0);

    yard.finish(30);

    assertThat(idle.at.getX()).isNotEqualTo(3);
  }

  @Test
  void aHaltedRobotIsGoneRoundHoweverFarThatIs() {
    Yard yard =
        Yard.drawn(Moves.FOUR, ".".repeat(400), "." + "@".repeat(398) + ".", ".".repeat(400))
            .restoreEvery(50);
    yard.halt(yard.add("halted", 5, 0), true);
    Robot a = yard.add("a", 3, 0);
    yard.go(a, 7, 0);

    yard.finish(1100);

    assertThat(a.trail).hasSizeBetween(798, 810);
  }

  @Test
  void aWholeQueueGoesRoundARobotThatHasFallenSilent() {
    Yard yard = Yard.drawn(Moves.FOUR, TWO_WAYS).restoreEvery(3);
    Robot silent = yard.add("silent", 8, 0);
    silent.isFrozen = true;
    yard.go(silent, 19, 0);
    List<Robot> queue = IntStream.range(0, 4).mapToObj(i -> yard.add("r" + i, 6 - i, 0)).toList();
    queue.forEach(robot -> yard.go(robot, (int) (robot.at.getX() + 8), 0));

    yard.run(8);
    assertThat(queue.get(0).told().getWaitingFor()).isEqualTo("silent");
    assertThat(queue.get(0).told().getMessage()).isNull();
    yard.run(150);

    assertThat(queue).noneMatch(Robot::isUnderWay);
  }

  @Test
  void aDetourOutlastsEditsOfTheMap() {
    Yard yard = Yard.drawn(Moves.FOUR, TWO_WAYS);
    yard.halt(yard.add("halted", 10, 0), true);
    Robot a = yard.add("a", 8, 0);
    yard.go(a, 12, 0);

    for (int i = 0; i < 35; i++) {
      yard.edit(
          "{'op':'COST','name':'mud','factor':%d,'area':{'places':[{'x':5,'y':2}]}}"
              .formatted(2 + i % 2));
      yard.run(2);
    }

    assertThat(a.arrivals).isOne();
  }

  @Test
  void placesThatAMemberRetainsAreGoneRound() {
    Yard yard = Yard.drawn(Moves.FOUR, TWO_WAYS);
    yard.carry(yard.add("carried", 3, 0), 1, 0);
    Robot a = yard.add("a", 5, 0);
    yard.go(a, 2, 0);

    yard.finish(150);

    assertThat(a.trail).contains(JsonEvents.at(19, 1));
  }

  @Test
  void aRobotBehindOneThatHasHaltedInTheOnlyWayIsToldSo() {
    Yard yard = Yard.drawn(Moves.FOUR, "........", "@@@@@@.@");
    Robot halted = yard.add("halted", 4, 0);
    yard.halt(halted, true);
    Robot a = yard.add("a", 0, 0);
    yard.go(a, 7, 0);

    yard.run(20);
    assertThat(a.told().getStatus()).isEqualTo(Status.HELD);
    assertThat(a.told().getWaitingFor()).isEqualTo("halted");
    assertThat(a.told().getMessage()).isEqualTo("halted has halted, and there is no way round");

    yard.halt(halted, false);
    yard.finish(20);
  }

  @Test
  void aJamWithNoSolutionIsReportedUntilTheMapGivesOne() {
    Yard yard = Yard.drawn(Moves.FOUR, "......", "@@@@@@");
    Robot a = yard.add("a", 0, 0);
    Robot b = yard.add("b", 5, 0);
    yard.go(a, 5, 0);
    yard.go(b, 0, 0);

    yard.run(40);
    assertThat(a.told().getMessage())
        .isEqualTo(
            "it is jammed with b, and there is no room to pass; move one of them, or change a goal");
    assertThat(b.told().getWaitingFor()).isEqualTo("a");
    assertThat(yard.stats().jammed()).isEqualTo(2);

    yard.edit("{'op':'OPEN','area':{'places':[{'x':1,'y':1}]}}");
    yard.finish(40);
    assertThat(yard.stats().jammed()).isZero();
  }

  @Test
  void aRobotWhoseWayIsFreeAgainGetsItsWholeLookahead() {
    Yard yard = Yard.drawn(Moves.FOUR, "........").lookahead(3);
    Robot halted = yard.add("halted", 2, 0);
    yard.halt(halted, true);
    Robot a = yard.add("a", 1, 0);
    yard.go(a, 7, 0);

    yard.remove(halted);

    assertThat(a.told().getAhead()).hasSize(3);
  }

  enum Upset {
    LEADER_LEAVES,
    OTHER_LEAVES,
    OTHER_HALTS,
    NEW_GOAL,
    BAY_CLOSES,
    NEWCOMER
  }

  @ParameterizedTest
  @EnumSource
  void aSolutionThatIsUpsetAtAnyMomentIsReplaced(Upset upset) {
    for (int moment = 0; moment < 14; moment++) {
      Yard yard =
          Yard.drawn(Moves.FOUR, "@.@@@@@@@@@@", "............", "@@@.@@@@@@@@").restoreEvery(4);
      Robot a = yard.add("a", 8, 1);
      Robot b = yard.add("b", 10, 1);
      yard.go(a, 11, 1);
      yard.go(b, 0, 1);
      yard.run(moment);

      switch (upset) {
        case LEADER_LEAVES -> yard.remove(a);
        case OTHER_LEAVES -> yard.remove(b);
        case NEW_GOAL -> yard.go(a, 1, 0);
        case BAY_CLOSES -> yard.edit("{'op':'BLOCK','name':'x','area':{'places':[{'x':3,'y':2}]}}");
        case NEWCOMER -> yard.go(yard.add("c", 0, 1), 9, 1);
        case OTHER_HALTS -> {
          yard.halt(b, true);
          yard.run(5);
          yard.halt(b, false);
        }
      }

      yard.finish(150);
    }
  }

  @Test
  void robotsBetweenNodesPassEachOther() {
    Yard yard =
        new Yard(
            JsonEvents.change(
                """
                'map':'m','define':{'graph':{
                'nodes':[{'id':'w','x':0,'y':0},{'id':'j','x':4,'y':0},{'id':'e','x':12,'y':0},{'id':'bay','x':4,'y':3}],
                'edges':[{'from':'w','to':'j'},{'from':'j','to':'e'},{'from':'j','to':'bay'}]}}
                """),
            1);
    Robot a = yard.add("a", JsonEvents.at(6, 0), 0.4);
    Robot b = yard.add("b", JsonEvents.at(9, 0), 0.4);
    yard.go(a, 11, 0);
    yard.go(b, 2, 0);

    yard.finish(40);
  }

  @Test
  void aRobotOnALongEdgeIsSilentOnlyOnceItsPositionsStop() {
    Yard yard =
        new Yard(
            JsonEvents.change(
                """
                'map':'m','define':{'graph':{
                'nodes':[{'id':'w','x':-2,'y':0},{'id':'j','x':0,'y':0},{'id':'e','x':50,'y':0}],
                'edges':[{'from':'w','to':'j'},{'from':'j','to':'e'}]}}
                """),
            1);
    Robot slow = yard.add("slow", 0, 0);
    Robot a = yard.add("a", -2, 0);
    slow.isFrozen = true;
    yard.go(slow, 50, 0);
    yard.go(a, 0, 0);

    for (int x = 1; x < 30; x++) {
      yard.run(1);
      yard.carry(slow, x, 0);
      assertThat(a.told().getMessage()).isNull();
    }
    yard.run(20);

    assertThat(a.told().getMessage())
        .isEqualTo("slow has stopped moving, and there is no way round");
  }

  @Test
  void noRobotStarvesInACrowdedStoreOfDeadEnds() {
    String[] rows = {
      "@.@.@.@.@.@.@",
      "@.@.@.@.@.@.@",
      "@.@.@.@.@.@.@",
      ".............",
      ".@@@@@.@@@@@.",
      "............."
    };
    Yard yard = Yard.drawn(Moves.FOUR, rows).restoreEvery(97);
    List<Place> places = new ArrayList<>();
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < rows[y].length(); x++) {
        if (rows[y].charAt(x) == '.') {
          places.add(JsonEvents.at(x, y));
        }
      }
    }
    for (int i = 0; i < 14; i++) {
      yard.add("r" + i, places.get(3 * i), 0);
    }

    int longest = yard.errands(places, 500);

    assertThat(longest).isLessThan(400);
    yard.finish(300);
  }
}
