package dev.wayfield.bench;

import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.ChaseTable;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What a target's step costs a chase table, with the rebuilds that it causes, and how much more
 * than the cheapest the chasers' routes cost. The target runs by cheapest routes between random
 * places, so it leaves its anchor as fast as it can.
 */
final class ChaseBench {
  private static final int STEPS = 5000;
  private static final int STEPS_PER_SAMPLE = 25;
  private static final int CHASERS = 20;

  private final Network network;
  private final TableBuilder builder = new TableBuilder();
  private final Random random = new Random(4);
  private final int[] mainland;
  private final IntArrayList run = new IntArrayList();

  private ChaseBench(BenchMap map) {
    network = new LiveMap(map.layout).network();
    mainland = map.mainland();
    run.add(anywhere());
    while (run.size() < STEPS) {
      int[] leg = tableTo(anywhere()).pathFrom(run.topInt());
      run.addElements(run.size(), leg, 1, leg.length - 1);
    }
  }

  static void print(List<String> maps) {
    BenchFigures.table(
        "Chases",
        "map",
        "rebuild, µs",
        "step, µs",
        "rebuild / step",
        "excess, %",
        "excess within 100 cells, %");
    double[] ratios = new double[maps.size()];
    for (int i = 0; i < maps.size(); i++) {
      var bench = new ChaseBench(BenchMap.named(maps.get(i)));
      double step = BenchFigures.median(bench.stepMicros(), bench.stepMicros(), bench.stepMicros());
      DistanceTable table = bench.tableTo(bench.anywhere());
      double rebuild =
          BenchFigures.median(
              IntStream.range(0, 31)
                  .mapToDouble(n -> BenchFigures.micros(table::rebuild))
                  .toArray());
      ratios[i] = rebuild / step;
      BenchFigures.row(
          maps.get(i), rebuild, step, ratios[i], bench.excess(Double.MAX_VALUE), bench.excess(100));
    }
    BenchFigures.row("geometric mean", "", "", StatUtils.geometricMean(ratios), "", "");
  }

  private double stepMicros() {
    var chase = new ChaseTable(network, builder);
    int farChaser = run.topInt();
    return BenchFigures.micros(
            () -> {
              int anchor = run.getInt(0);
              for (int step = 0; step < STEPS; step++) {
                anchor = chase.aim(run.getInt(step), anchor);
                chase.leadsFrom(farChaser);
              }
            })
        / STEPS;
  }

  /** The mean excess, in percent, of chasers at random places up to this far from the target. */
  private double excess(double within) {
    var chase = new ChaseTable(network, builder);
    var excesses = new DoubleArrayList();
    int anchor = run.getInt(0);
    for (int step = 0; step < STEPS; step++) {
      anchor = chase.aim(run.getInt(step), anchor);
      if (step % STEPS_PER_SAMPLE == 0) {
        DistanceTable exact = tableTo(run.getInt(step));
        IntStream.generate(this::anywhere)
            .filter(at -> exact.weightFrom(at) > 0 && network.cost(exact.weightFrom(at)) <= within)
            .limit(CHASERS)
            .forEach(
                at ->
                    excesses.add(
                        (double) network.weight(chase.pathFrom(at), 0)
                                / (double) exact.weightFrom(at)
                            - 1));
      }
    }
    return 100 * StatUtils.mean(excesses.toDoubleArray());
  }

  private DistanceTable tableTo(int goal) {
    return new DistanceTable(network, new int[] {goal}, builder);
  }

  private int anywhere() {
    return mainland[random.nextInt(mainland.length)];
  }
}
