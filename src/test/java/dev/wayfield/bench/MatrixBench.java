package dev.wayfield.bench;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.graph.GraphLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;

/**
 * A matrix of 100 by 100 places on a road graph, beside GraphHopper finding those 10,000 routes
 * with no preparation. The planner has no table budget, so it too has nothing prepared.
 */
final class MatrixBench {
  private static final int SIDE = 100;
  private static final int ROUNDS = 9;

  private MatrixBench() {}

  static void print(List<String> maps) {
    BenchFigures.table(
        "Matrix, 100 by 100",
        "map",
        "nodes",
        "by node, ms",
        "by coordinates, ms",
        "GraphHopper's routes, ms",
        "ratio");
    maps.stream().map(BenchMap::named).forEach(MatrixBench::print);
  }

  private static void print(BenchMap map) {
    var random = new Random(1);
    int[] mainland = map.mainland();
    int[] sources = random.ints(SIDE, 0, mainland.length).map(i -> mainland[i]).toArray();
    int[] targets = random.ints(SIDE, 0, mainland.length).map(i -> mainland[i]).toArray();
    var fixture = new PlannerFixture(map, 0);
    Query byNode = query(sources, targets, map.layout::place);
    Query byCoordinates = query(sources, targets, node -> onAnEdge(map, node));

    var hopper = new GraphHopperPeer(fixture.planner.map(PlannerFixture.MAP).network());
    List<List<Double>> costs = answer(fixture, byNode).getCosts();
    Arrays.stream(sources).forEach(from -> hopper.search(from, targets[0]));
    double theirs =
        BenchFigures.processorMicros(
            () -> {
              for (int row = 0; row < SIDE; row++) {
                for (int column = 0; column < SIDE; column++) {
                  BenchFigures.requireSameCost(
                      requireNonNullElse(costs.get(row).get(column), Double.POSITIVE_INFINITY),
                      hopper.search(sources[row], targets[column]));
                }
              }
            });
    double nodes = micros(fixture, byNode);
    double coordinates = micros(fixture, byCoordinates);
    BenchFigures.row(
        map.name,
        (double) map.layout.nodeCount(),
        nodes / 1e3,
        coordinates / 1e3,
        theirs / 1e3,
        Math.max(nodes, coordinates) / theirs);
  }

  /** The time of such a matrix on a planner that may have something prepared. */
  static double microsByNode(PlannerFixture fixture, BenchMap map) {
    List<BenchMap.Pair> pairs = map.mainlandPairs(SIDE);
    int[] sources = pairs.stream().mapToInt(BenchMap.Pair::from).toArray();
    int[] targets = pairs.stream().mapToInt(BenchMap.Pair::to).toArray();
    return micros(fixture, query(sources, targets, map.layout::place));
  }

  /** A third of the way to a neighbour. */
  private static Place onAnEdge(BenchMap map, int node) {
    Adjacency.Index leaving = ((GraphLayout) map.layout).arcs().leaving();
    int next = leaving.degree(node) == 0 ? node : leaving.farEnd(leaving.firstSlot(node));
    return Places.at(
        (2 * map.layout.x(node) + map.layout.x(next)) / 3,
        (2 * map.layout.y(node) + map.layout.y(next)) / 3);
  }

  private static Query query(int[] sources, int[] targets, IntFunction<Place> place) {
    return Query.newBuilder()
        .setMap(PlannerFixture.MAP)
        .setSources(Arrays.stream(sources).mapToObj(place).toList())
        .setTargets(Arrays.stream(targets).mapToObj(place).toList())
        .build();
  }

  private static double micros(PlannerFixture fixture, Query query) {
    return BenchFigures.median(
        DoubleStream.generate(() -> BenchFigures.processorMicros(() -> answer(fixture, query)))
            .limit(2 * ROUNDS)
            .skip(ROUNDS)
            .toArray());
  }

  private static QueryAnswer answer(PlannerFixture fixture, Query query) {
    List<Answer> answers = fixture.apply(new Queried(0L, query));
    while (answers.isEmpty()) {
      answers = fixture.apply(new Tick());
    }
    return answers.get(0).queryAnswer();
  }
}
