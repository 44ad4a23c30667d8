package dev.wayfield.bench;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Tick;
import java.util.IntSummaryStatistics;
import java.util.Random;

/**
 * A traffic update under trips that each have their own goal. An overlay slows 3,000 edges and
 * replaces the last. The time runs until the planner has made all the new answers.
 */
final class TrafficBench {
  private static final int EDGES = 3000;

  private TrafficBench() {}

  static void print(String name) {
    BenchMap map = BenchMap.named(name);
    BenchFigures.table("A traffic update", "map", "trips", "pushes", "median, ms");
    measure(map, 200, 61);
    measure(map, 10_000, 7);
  }

  private static void measure(BenchMap map, int trips, int updates) {
    var planner = new PlannerFixture(map, 256L << 20);
    long ticket = 0;
    for (BenchMap.Pair pair : map.mainlandPairs(trips)) {
      planner.ask(ticket, planner.request(ticket++, pair).setFollow(true).build());
      while (planner.planner.nextDeadline() <= 0) {
        planner.apply(new Tick());
      }
    }
    var random = new Random(2);
    var pushes = new IntSummaryStatistics();
    double[] micros = new double[updates];
    for (int update = 0; update < updates; update++) {
      Edit jam =
          Edit.newBuilder()
              .setOp(Op.COST)
              .setName("traffic")
              .setFactor(3)
              .setArea(map.someEdges(EDGES, random))
              .build();
      micros[update] = BenchFigures.processorMicros(() -> pushes.accept(planner.edit(jam).size()));
    }
    BenchFigures.row(map.name, trips, pushes.getAverage(), BenchFigures.median(micros) / 1000);
  }
}
