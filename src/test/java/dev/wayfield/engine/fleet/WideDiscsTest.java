package dev.wayfield.engine.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.SharedData;
import dev.wayfield.engine.JsonEvents;
import dev.wayfield.engine.fleet.Yard.Robot;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Discs that are ten or more cells wide, with noisy positions. */
class WideDiscsTest {
  private static final double CELL = 0.05;
  private static final long TIMES = Long.getLong("wayfield.seeds.times", 1);
  private static final long FIRST_SEED = Long.getLong("wayfield.simulation.seed", 0);

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.6})
  void twoPassInTheOpenWithoutStopping(double lookahead) {
    Yard yard = hall(16, ".".repeat(10), ".".repeat(10), ".".repeat(10)).lookahead(lookahead);
    Robot a = yard.add("a", cell(10, 24), 0.25);
    Robot b = yard.add("b", cell(150, 24), 0.3);
    yard.go(a, cell(150, 24));
    yard.go(b, cell(10, 24));

    yard.finish(lookahead > 0 ? 155 : 400);

    assertThat(a.answers).extracting(NextStep::getStatus).doesNotContain(Status.HELD);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneThatStandsInTheOpenIsGoneRoundWithoutStopping(boolean halted) {
    Yard yard = hall(16, ".".repeat(10), ".".repeat(10), ".".repeat(10));
    Robot a = yard.add("a", cell(10, 24), 0.25);
    Robot standing = yard.add("standing", cell(100, 24), 0.3);
    yard.halt(standing, halted);
    yard.go(a, cell(150, 24));

    yard.finish(150);

    assertThat(a.standstills).isZero();
    assertThat(standing.trail).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.6})
  void twoPassAtTheOnlyBayOfAnAisle(double lookahead) {
    Yard yard = hall(14, "............", "@@.@@@@@@@@@", "@@.@@@@@@@@@").lookahead(lookahead);
    Robot a = yard.add("a", cell(7, 35), 0.25);
    Robot b = yard.add("b", cell(160, 35), 0.25);
    yard.go(a, cell(160, 35));
    yard.go(b, cell(7, 35));

    yard.finish(700);
  }

  @Test
  void anIdleOneLeavesADoorAndAGoal() {
    Yard yard = hall(14, "...@...", ".......", "...@...");
    yard.add("door", cell(49, 21), 0.25);
    yard.add("goal", cell(85, 21), 0.2);
    yard.go(yard.add("a", cell(10, 21), 0.25), cell(85, 21));

    yard.finish(250);
  }

  @Test
  void twoInAnAisleWithNoBayAreToldSo() {
    Yard yard = hall(14, "......");
    Robot a = yard.add("a", cell(7, 7), 0.25);
    Robot b = yard.add("b", cell(76, 7), 0.25);
    yard.go(a, cell(76, 7));
    yard.go(b, cell(7, 7));

    yard.run(150);

    assertThat(List.of(a, b))
        .allSatisfy(robot -> assertThat(robot.told().getMessage()).contains("jammed"));
  }

  @Test
  void manyShareTwoSmallRoomsAndTheirDoor() {
    Yard yard = hall(14, "....@....", "....@....", ".........", "....@....").restoreEvery(0);
    List<Place> places = new ArrayList<>();
    for (int x : new int[] {10, 28, 46, 80, 98, 116}) {
      places.addAll(List.of(cell(x, 10), cell(x, 45)));
    }
    for (int i = 0; i < 6; i++) {
      yard.add("r" + i, places.get(2 * i + i % 2), 0.2 + 0.05 * (i % 2));
    }

    int longest = yard.errands(places, 1000);

    assertThat(longest).isLessThan(800);
    yard.finish(800);
  }

  @Test
  void severalDoErrandsInARealDepot() {
    MapDefinition depot = MapFiles.read(SharedData.path("ros/depot.yaml")).definition();
    LiveMap map = TestMaps.live(depot);
    Network wide = map.network(map.layout().profile(0.45));
    List<Place> places = reachable(wide, map.layout().locate(JsonEvents.at(3, 7.5)));
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TIMES; seed++) {
      var random = new Random(seed);
      Yard yard =
          new Yard(MapChange.newBuilder().setMap("m").setDefine(depot).build(), seed)
              .noisy(0.03)
              .lookahead(0.6)
              .restoreEvery(0);
      while (yard.robots().size() < 8) {
        Place start = places.get(random.nextInt(places.size()));
        if (yard.robots().stream().allMatch(other -> Site.distance(other.at, start) > 1.2)) {
          yard.add("r" + yard.robots().size(), start, 0.2 + 0.05 * random.nextInt(4));
        }
      }
      yard.errands(places, 600);

      yard.finish(1500);
      assertThat(yard.robots()).as("seed %d", seed).allMatch(robot -> robot.standstills < 400);
    }
  }

  private static List<Place> reachable(Network network, int start) {
    Set<Integer> seen = new HashSet<>(List.of(start));
    List<Integer> cells = new ArrayList<>(seen);
    var arcs = new ArcBuffer();
    for (int i = 0; i < cells.size(); i++) {
      network.arcsFrom(cells.get(i), arcs);
      IntStream.range(0, arcs.count()).map(arcs::node).filter(seen::add).forEach(cells::add);
    }
    return cells.stream().map(network.layout()::place).toList();
  }

  /** Each character of the drawing is so many cells each way. Row 0 is at the top. */
  private static Yard hall(int scale, String... drawing) {
    List<String> rows = new ArrayList<>();
    for (String row : drawing) {
      rows.addAll(
          Collections.nCopies(
              scale, row.replace(".", ".".repeat(scale)).replace("@", "@".repeat(scale))));
    }
    var grid =
        new Grid(rows, Moves.OCTILE, List.of(), Frame.newBuilder().setResolution(CELL).build());
    return Yard.of(MapDefinition.newBuilder().setGrid(grid).build())
        .noisy(0.03)
        .lookahead(0.6)
        .restoreEvery(23);
  }

  /** Counted from the bottom left. */
  private static Place cell(int x, int y) {
    return JsonEvents.at((2 * x + 1) / 40.0, (2 * y + 1) / 40.0);
  }
}
