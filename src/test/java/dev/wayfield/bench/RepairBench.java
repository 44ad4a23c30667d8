package dev.wayfield.bench;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import dev.wayfield.routing.search.grid.JumpStops;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.tools.sim.MapGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What it costs to block one cell and to open it again, beside a rebuild. A repair is timed from
 * the edited map until its components, its jump points and one table are all up to date. The edit
 * itself is left out of both sides. Each is timed alone, since the point is how they spread, which
 * JMH's means would hide.
 */
final class RepairBench {
  private static final int CELLS = 1000;
  private static final int WARM_UP_RUNS = 60;

  /**
   * Each repair counts with its least time of all rounds, which takes out pauses of the machine.
   */
  private static final int MIN_ROUNDS = 3;

  /** A rare repair can make the JVM compile again, which takes many rounds of a small map. */
  private static final Duration MIN_TIME = Duration.ofSeconds(2);

  private final BenchMap map;
  private final LiveMap live;
  private final LiveGridNetwork network;
  private final DistanceTable table;

  private RepairBench(BenchMap map) {
    this.map = map;
    live = new LiveMap(map.layout);
    network = (LiveGridNetwork) live.network();
    table = new DistanceTable(network, new int[] {map.queries(1).get(0).to()}, new TableBuilder());
  }

  static void print(List<String> maps) {
    var warmUp = new RepairBench(BenchMap.generated(MapGenerator.ROOMS, 128));
    for (int i = 0; i < WARM_UP_RUNS; i++) {
      warmUp.repairs(warmUp.cells(i % 4 == 0), Duration.ZERO);
    }
    for (boolean onRoutes : new boolean[] {false, true}) {
      BenchFigures.table(
          "Repair of one cell, " + (onRoutes ? "on live routes" : "at random"),
          "map",
          "rebuild, µs",
          "median, µs",
          "rebuild / median",
          "rebuild / mean",
          "worst / rebuild");
      List<double[]> rows = new ArrayList<>();
      for (String name : maps) {
        var bench = new RepairBench(BenchMap.named(name));
        double[] repairs = bench.repairs(bench.cells(onRoutes), MIN_TIME);
        double rebuild = bench.rebuild();
        double median = BenchFigures.median(repairs);
        double[] row = {
          rebuild / median, rebuild / StatUtils.mean(repairs), StatUtils.max(repairs) / rebuild
        };
        rows.add(row);
        BenchFigures.row(name, rebuild, median, row[0], row[1], row[2]);
      }
      BenchFigures.row(
          "geometric mean; worst of all",
          "",
          "",
          StatUtils.geometricMean(rows.stream().mapToDouble(row -> row[0]).toArray()),
          StatUtils.geometricMean(rows.stream().mapToDouble(row -> row[1]).toArray()),
          StatUtils.max(rows.stream().mapToDouble(row -> row[2]).toArray()));
    }
  }

  private int[] cells(boolean onRoutes) {
    int[] mainland = map.mainland();
    var random = new Random(3);
    return IntStream.generate(
            () -> {
              int cell = mainland[random.nextInt(mainland.length)];
              int[] choices = onRoutes ? table.pathFrom(cell) : new int[] {cell};
              return choices[random.nextInt(choices.length)];
            })
        .filter(cell -> cell != table.goals()[0])
        .limit(CELLS)
        .toArray();
  }

  private double rebuild() {
    return StatUtils.min(
        IntStream.range(0, 31).mapToDouble(i -> BenchFigures.micros(table::rebuild)).toArray());
  }

  private double[] repairs(int[] cells, Duration minTime) {
    long end = System.nanoTime() + minTime.toNanos();
    double[] micros = new double[2 * cells.length];
    for (int round = 0; round < MIN_ROUNDS || System.nanoTime() < end; round++) {
      for (int i = 0; i < micros.length; i++) {
        Op op = i % 2 == 0 ? Op.BLOCK : Op.OPEN;
        List<Edit> edits =
            List.of(PlannerFixture.edit(op, null, 1, List.of(map.layout.place(cells[i / 2]))));
        live.edit(edits, 1);
        double time = BenchFigures.micros(this::repair);
        micros[i] = round == 0 ? time : Math.min(micros[i], time);
      }
    }
    return micros;
  }

  private void repair() {
    ConnectedComponents.of(network);
    JumpStops.of(network);
    table.catchUp();
  }
}
