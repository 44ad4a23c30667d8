package dev.wayfield.bench;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.GridNetwork;
import dev.wayfield.map.LiveMap;
import dev.wayfield.search.Components;
import dev.wayfield.search.JumpStops;
import dev.wayfield.sim.MapGenerator;
import dev.wayfield.table.DistanceTable;
import dev.wayfield.table.TableBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What it costs to block one cell and to open it again, beside a rebuild. A repair is timed from
 * the edited map until its components, its jump points and one table are all up to date. The edit
 * itself is left out of both sides. Each is timed alone, since the point is how they spread, which
 * JMH's means would hide.
 */
final class RepairBench {
  private static final int CELLS = 1000;
  private static final int WARM_UP_RUNS = 60;

  /** Each repair counts with its least time of this many, which takes out pauses of the machine. */
  private static final int ROUNDS = 3;

  private final BenchMap map;
  private final LiveMap live;
  private final GridNetwork network;
  private final DistanceTable table;

  private RepairBench(BenchMap map) {
    this.map = map;
    live = new LiveMap(map.layout);
    network = (GridNetwork) live.network();
    table = new DistanceTable(network, new int[] {map.queries(1).get(0).to()}, new TableBuilder());
  }

  static void print(List<String> maps) {
    var warmUp = new RepairBench(BenchMap.generated(MapGenerator.ROOMS, 128));
    for (int i = 0; i < WARM_UP_RUNS; i++) {
      warmUp.repairs(warmUp.cells(i % 4 == 0));
    }
    for (boolean onRoutes : new boolean[] {false, true}) {
      Figures.table(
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
        double[] repairs = bench.repairs(bench.cells(onRoutes));
        double rebuild = bench.rebuild();
        double median = Figures.median(repairs);
        double[] row = {
          rebuild / median, rebuild / Figures.mean(repairs), Figures.max(repairs) / rebuild
        };
        rows.add(row);
        Figures.row(name, rebuild, median, row[0], row[1], row[2]);
      }
      Figures.row(
          "geometric mean; worst of all",
          "",
          "",
          Figures.geometricMean(rows.stream().mapToDouble(row -> row[0]).toArray()),
          Figures.geometricMean(rows.stream().mapToDouble(row -> row[1]).toArray()),
          Figures.max(rows.stream().mapToDouble(row -> row[2]).toArray()));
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
    return Figures.median(
        IntStream.range(0, 31).mapToDouble(i -> Figures.micros(table::rebuild)).toArray());
  }

  private double[] repairs(int[] cells) {
    double[] micros = new double[2 * cells.length];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < micros.length; i++) {
        Op op = i % 2 == 0 ? Op.BLOCK : Op.OPEN;
        List<Edit> edits =
            List.of(PlannerRig.edit(op, null, 1, List.of(map.layout.place(cells[i / 2]))));
        live.edit(edits, 1);
        double time = Figures.micros(this::repair);
        micros[i] = round == 0 ? time : Math.min(micros[i], time);
      }
    }
    return micros;
  }

  private void repair() {
    Components.of(network);
    JumpStops.of(network);
    table.catchUp();
  }
}
