package dev.wayfield.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the benchmarks that are named and prints them as Markdown. See {@code scripts/bench}. */
public final class Benchmarks {
  private static final Map<String, Runnable> ALL = new LinkedHashMap<>();

  static {
    var tables = new PeerComparison(TableBuildBenchmark.class, Map.of());
    var queries = new PeerComparison(QueryBenchmark.class, Map.of("count", "128"));
    var astar =
        new PeerComparison(QueryBenchmark.class, Map.of("count", "16", "algorithm", "astar"));
    ALL.put("table", () -> tables.print("Table, uniform grid", "peer", some(BenchMap.grids())));
    ALL.put(
        "weighted-table",
        () -> tables.print("Table, weighted grid", "peer", some(BenchMap.weightedGrids())));
    ALL.put("road-table", () -> tables.print("Table, road graph", "peer", BenchMap.graphs()));
    ALL.put("query", () -> queries.print("Query, uniform grid", "peer", some(BenchMap.grids())));
    ALL.put(
        "astar", () -> astar.print("A*, weighted grid", "peer", some(BenchMap.weightedGrids())));
    ALL.put("road", () -> queries.print("Query, road graph", "peer", BenchMap.roads()));
    ALL.put("hierarchy", () -> HierarchyBench.print(some(BenchMap.largeRoads())));
    ALL.put(
        "traffic", () -> TrafficBench.print(BenchMap.graphs().get(BenchMap.graphs().size() - 1)));
    ALL.put("matrix", () -> MatrixBench.print(some(BenchMap.placedRoads())));
    ALL.put("repair", () -> RepairBench.print(some(BenchMap.grids())));
    ALL.put("chase", () -> ChaseBench.print(some(BenchMap.mediumGrids())));
    ALL.put("closure", () -> ClosureBench.print(some(BenchMap.grids())));
    ALL.put("live-maps", () -> LiveMapsBench.print(BenchMap.warehouse()));
    ALL.put("overlays", () -> OverlayBench.print(some(BenchMap.grids())));
    ALL.put("replay", Benchmarks::printReplay);
    ALL.put("positions", () -> PositionsBench.print(BenchMap.citiesOrTown()));
    ALL.put("options", OptionsBench::print);
    ALL.put("turns", () -> TurnsBench.print(some(BenchMap.weightedGrids())));
    ALL.put("coordinator", CoordinatorBench::printInProcess);
    ALL.put("coordinator-kafka", CoordinatorBench::printThroughKafka);
    ALL.put(
        "lock-step", () -> LockStepBench.print(Pattern.compile(System.getProperty("maps", ""))));
    ALL.put("road-rules", () -> RoadRulesBench.print(some(BenchMap.extracts())));
    ALL.put("sizes", SizesBench::print);
    ALL.put("allocation", AllocationBench::print);
    ALL.put("growth", GrowthBench::printGrowth);
    ALL.put("memory", GrowthBench::printMemory);
  }

  private Benchmarks() {}

  public static void main(String[] names) {
    if (names.length == 0) {
      System.out.println(String.join(" ", ALL.keySet()));
    }
    for (String name : names) {
      if (!ALL.containsKey(name)) {
        throw new IllegalArgumentException("no benchmark " + name + " among " + ALL.keySet());
      }
      ALL.get(name).run();
    }
  }

  private static void printReplay() {
    BenchFigures.table(
        "Replay", "map side", "plan, events/s", "replay, events/s", "replay / plan, %");
    for (String side : List.of("48", "192")) {
      double plan =
          PeerComparison.score(
              PeerComparison.jmh(ReplayBenchmark.class, "plan").param("side", side));
      double replay =
          PeerComparison.score(
              PeerComparison.jmh(ReplayBenchmark.class, "replay").param("side", side));
      BenchFigures.row(side, plan, replay, 100 * replay / plan);
    }
  }

  /** The maps that the property {@code maps}, a regular expression, picks. */
  private static List<String> some(List<String> maps) {
    return maps.stream()
        .filter(Pattern.compile(System.getProperty("maps", "")).asPredicate())
        .toList();
  }
}
