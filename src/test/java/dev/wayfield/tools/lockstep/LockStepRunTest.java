package dev.wayfield.tools.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.Moves;
import dev.wayfield.formats.FleetInstance;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.fleet.guidance.Guidance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockStepRunTest {
  @ParameterizedTest
  @CsvSource({
    "1, 1, collide on cell 1",
    "1, 0, swap cells",
    "0, 3, no open neighbour",
    "0, 5, no open neighbour"
  })
  void catchesAPolicyThatBreaksARule(int first, int second, String fault) {
    GridLayout grid = gridOf(List.of("....", ".@.."));
    var instance =
        new FleetInstance(
            grid, new int[] {grid.node(0, 0), grid.node(1, 0)}, new int[] {grid.node(3, 1)});
    int[] next = IntStream.of(first, second).map(cell -> grid.node(cell % 4, cell / 4)).toArray();
    var run = new LockStepRun(instance, (nodes, goals, ages) -> next);
    assertThatThrownBy(run::step).hasMessageContaining("in step 1").hasMessageContaining(fault);
  }

  @Test
  void agentsThatLeaveDeadEndsGetOut() {
    List<String> comb = List.of(".........", ".........", ".@.@.@.@.", ".@.@.@.@.", ".@.@.@.@.");
    for (long seed = 0; seed < 10; seed++) {
      LockStepRun run = run(randomInstance(comb, 9, seed), Guidance.forHeap(), 500);
      assertThat(run.longestTask()).as("seed " + seed).isLessThan(100);
    }
  }

  @Test
  void aCrowdInAWarehouseDoesFarBetterThanByPlainPibt() {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 19; row++) {
      rows.add(row % 3 == 0 ? ".".repeat(31) : ".@@@@@".repeat(5) + ".");
    }
    FleetInstance instance = randomInstance(rows, 110, 1);
    var plain = new LockStepRun(instance, new PlainPibt(instance.grid()));
    IntStream.range(0, 200).forEach(step -> plain.step());
    assertThat(run(instance, Guidance.forHeap(), 200).tasks()).isGreaterThan(plain.tasks() * 3 / 2);
  }

  @Test
  void theBudgetOfTablesChangesNoStep() {
    FleetInstance instance = randomInstance(Collections.nCopies(30, ".".repeat(30)), 40, 2);
    var tight = new Guidance(10_000);
    assertThat(run(instance, tight, 60).cells())
        .isEqualTo(run(instance, Guidance.forHeap(), 60).cells().boxed().toList());
    assertThat(tight.bytes()).isBetween(1L, 10_000L);
  }

  private static LockStepRun run(FleetInstance instance, Guidance guidance, int steps) {
    var run = new LockStepRun(instance, new PlannerPolicy(instance.grid(), guidance));
    IntStream.range(0, steps).forEach(step -> run.step());
    return run;
  }

  private static FleetInstance randomInstance(List<String> rows, int agents, long seed) {
    GridLayout grid = gridOf(rows);
    BitSet walls = grid.definedWalls();
    int[] open = IntStream.range(0, grid.nodeCount()).filter(node -> !walls.get(node)).toArray();
    var random = new Random(seed);
    int[] starts = random.ints(0, open.length).distinct().limit(agents).map(i -> open[i]).toArray();
    return new FleetInstance(
        grid, starts, random.ints(997, 0, open.length).map(i -> open[i]).toArray());
  }

  private static GridLayout gridOf(List<String> rows) {
    return (GridLayout) Layouts.of(TestMaps.grid(Moves.FOUR, rows));
  }
}
