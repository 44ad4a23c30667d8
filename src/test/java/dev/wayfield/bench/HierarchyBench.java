package dev.wayfield.bench;

import static java.util.Objects.requireNonNullElse;

import com.graphhopper.routing.ch.CHRoutingAlgorithmFactory;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Op;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.map.edit.LiveMap;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;

/**
 * A planner's hierarchy on an edited map, beside GraphHopper's on the map as it was defined. Ours
 * answers with whole FullPath events, and the peer with its path's points. The two take turns, and
 * each counts with its median processor time.
 */
final class HierarchyBench {
  private static final int PAIRS = 1000;
  private static final int CHANGED_EDGES = 1000;
  private static final int ROUNDS = 41;

  /** The peer is prepared again and again for this long, so that it is timed when it is warm. */
  private static final double WARM_UP_MICROS = 4e6;

  private final BenchMap map;
  private final PlannerFixture ours;
  private final List<BenchMap.Pair> pairs;
  private final List<RouteRequest> requests;
  private final DoubleSummaryStatistics slices = new DoubleSummaryStatistics();
  private CHRoutingAlgorithmFactory theirs;

  private HierarchyBench(BenchMap map) {
    this.map = map;
    ours = new PlannerFixture(map, 1L << 30);
    pairs = map.mainlandPairs(PAIRS);
    requests =
        pairs.stream()
            .map(pair -> ours.request(0, pair).setAnswer(AnswerKind.FULL_PATH).build())
            .toList();
  }

  static void print(List<String> maps) {
    BenchFigures.table(
        "Contraction hierarchy",
        "map",
        "query, µs",
        "peer, µs",
        "gain",
        "ready again, ms",
        "peer's preparation, ms",
        "gain",
        "our preparation, ms",
        "its longest slice, ms",
        "matrix, ms",
        "MB");
    maps.forEach(name -> new HierarchyBench(BenchMap.named(name)).measure());
  }

  private void measure() {
    double theirPreparation = prepareTheirs();
    prepareOurs();
    for (int i = 0; i < PAIRS; i++) {
      Double cost = answer(requests.get(i)).getCost();
      BenchFigures.requireSameCost(
          requireNonNullElse(cost, Double.POSITIVE_INFINITY), theirCost(pairs.get(i)));
    }
    var random = new Random(2);
    double[] update = new double[ROUNDS];
    double[] query = new double[ROUNDS];
    double[] theirQuery = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      Edit edit =
          Edit.newBuilder()
              .setOp(Op.COST)
              .setName("jam-" + round)
              .setFactor(2 + random.nextInt(8))
              .setArea(map.someEdges(CHANGED_EDGES, random))
              .build();
      // The first route after an edit brings the hierarchy up to date.
      update[round] =
          BenchFigures.processorMicros(
              () -> {
                ours.edit(edit);
                answer(requests.get(0));
              });
      query[round] = BenchFigures.processorMicros(() -> requests.forEach(this::answer)) / PAIRS;
      theirQuery[round] =
          BenchFigures.processorMicros(() -> pairs.forEach(this::theirCost)) / PAIRS;
    }
    BenchFigures.row(
        map.name,
        BenchFigures.median(query),
        BenchFigures.median(theirQuery),
        BenchFigures.median(theirQuery) / BenchFigures.median(query),
        BenchFigures.median(update) / 1000,
        theirPreparation / 1000,
        theirPreparation / BenchFigures.median(update),
        slices.getSum() / 1000,
        slices.getMax() / 1000,
        MatrixBench.microsByNode(ours, map) / 1000,
        ours.planner.stats().hierarchyBytes() / 1e6);
  }

  private double prepareTheirs() {
    var times = new DoubleSummaryStatistics();
    while (times.getSum() < WARM_UP_MICROS) {
      var peer = new GraphHopperPeer(new LiveMap(map.layout).network());
      times.accept(BenchFigures.processorMicros(() -> theirs = peer.contract()));
    }
    return times.getMin();
  }

  private void prepareOurs() {
    for (int asked = 0; ours.planner.nextDeadline() > 0; asked++) {
      answer(requests.get(asked % PAIRS));
    }
    while (ours.planner.nextDeadline() <= 0) {
      slices.accept(BenchFigures.processorMicros(() -> ours.apply(new Tick())));
    }
    if (ours.planner.stats().hierarchies() == 0) {
      throw new IllegalStateException(map.name + " got no hierarchy");
    }
    slices.accept(BenchFigures.processorMicros(() -> answer(requests.get(0))));
  }

  private FullPath answer(RouteRequest request) {
    return ours.ask(0, request).get(0).fullPath();
  }

  private double theirCost(BenchMap.Pair pair) {
    return GraphHopperPeer.search(theirs, pair.from(), pair.to());
  }
}
