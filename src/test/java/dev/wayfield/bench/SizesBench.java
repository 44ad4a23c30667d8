package dev.wayfield.bench;

import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Profile;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a request costs when many sizes of agent take turns. Each row is held against the same
 * requests made one size at a time, for which every network is at hand.
 */
final class SizesBench {
  private static final int SIDE = 512;
  private static final int ROUNDS = 8;
  private static final int QUERIES = 40;
  private static final int PILLAR_SPACING = 64;

  private final BenchMap map = BenchMap.of("hall", hall());

  private SizesBench() {}

  static void print() {
    var bench = new SizesBench();
    BenchFigures.table(
        "Sizes of agent",
        "sizes",
        "table budget, MiB",
        "one at a time, µs",
        "in turns, µs",
        "ratio");
    bench.measure(50, 256, QUERIES); // Warms the compiler up.
    for (int sizes : List.of(16, 17, 100)) {
      BenchFigures.row(bench.measure(sizes, 256, QUERIES));
    }
    // Most of these networks do not fit, and are built for each request.
    BenchFigures.row(bench.measure(100, 64, 2));
  }

  private Object[] measure(int sizes, long budgetMebibytes, int queries) {
    var harness = new PlannerFixture(map, budgetMebibytes << 20);
    List<List<RouteRequest>> bySize =
        radii(sizes).mapToObj(radius -> requests(radius, queries)).toList();
    double alone = Double.POSITIVE_INFINITY;
    double inTurns = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      double sum = 0;
      for (List<RouteRequest> requests : bySize) {
        harness.ask(0, requests.get(0));
        sum += BenchFigures.micros(() -> requests.forEach(request -> harness.ask(0, request)));
      }
      alone = Math.min(alone, sum);
      inTurns = Math.min(inTurns, BenchFigures.micros(() -> askInTurns(harness, bySize)));
    }
    int count = sizes * queries;
    return new Object[] {sizes, budgetMebibytes, alone / count, inTurns / count, inTurns / alone};
  }

  private static void askInTurns(PlannerFixture harness, List<List<RouteRequest>> bySize) {
    for (int query = 0; query < bySize.get(0).size(); query++) {
      for (List<RouteRequest> requests : bySize) {
        harness.ask(0, requests.get(query));
      }
    }
  }

  /** Radii that each cover other cells. */
  private DoubleStream radii(int count) {
    Set<Profile> seen = new HashSet<>();
    return DoubleStream.iterate(0.51, radius -> radius + 0.01)
        .filter(radius -> seen.add(map.layout.profile(radius)))
        .limit(count);
  }

  /** Between points midway between pillars, by a search that earns no table. */
  private static List<RouteRequest> requests(double radius, int count) {
    var random = new Random(1);
    DoubleSupplier coordinate =
        () -> PILLAR_SPACING * (random.nextInt(SIDE / PILLAR_SPACING) + 0.5);
    Supplier<Place> place = () -> Places.at(coordinate.getAsDouble(), coordinate.getAsDouble());
    return Stream.generate(
            () ->
                RouteRequest.newBuilder()
                    .setAgent("a")
                    .setMap(PlannerFixture.MAP)
                    .setFrom(place.get())
                    .setTo(place.get())
                    .setRadius(radius)
                    .setAlgorithm("jps")
                    .build())
        .limit(count)
        .toList();
  }

  private static MapDefinition hall() {
    String pillars = ("@" + ".".repeat(PILLAR_SPACING - 1)).repeat(SIDE / PILLAR_SPACING);
    List<String> rows =
        IntStream.range(0, SIDE)
            .mapToObj(row -> row % PILLAR_SPACING == 0 ? pillars : ".".repeat(SIDE))
            .toList();
    return MapDefinition.newBuilder().setGrid(Grid.newBuilder().setRows(rows).build()).build();
  }
}
