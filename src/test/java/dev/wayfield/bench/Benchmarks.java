package dev.wayfield.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the benchmarks that are named and prints them as Markdown. See {@code scripts/bench}. */
public final class Benchmarks {
  private static final Map<String, Runnable> ALL = new LinkedHashMap<>();

  static {
    ALL.put("table", () -> compareTables("Table, uniform grid", BenchMap.grids()));
    ALL.put(
        "weighted-table", () -> compareTables("Table, weighted grid", BenchMap.weightedGrids()));
    ALL.put("road-table", () -> compareTables("Table, road graph", BenchMap.graphs()));
    ALL.put("query", () -> compareQueries("Query, uniform grid", BenchMap.grids(), "auto", 128));
    ALL.put(
        "astar", () -> compareQueries("A*, weighted grid", BenchMap.weightedGrids(), "astar", 16));
    ALL.put("road", () -> compareQueries("Query, road graph", BenchMap.roads(), "auto", 128));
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

  private static void compareTables(String title, List<String> maps) {
    PeerComparison.print(
        title, some(maps), each -> Forks.bothSides(TableBuildBenchmark.class, Map.of(), 1, each));
  }

  private static void compareQueries(String title, List<String> maps, String algorithm, int count) {
    var parameters = Map.of("algorithm", algorithm, "count", Integer.toString(count));
    // A quick search leaves most of the time to the planner, which is much more code to compile.
    int warmUpSeconds = algorithm.equals("auto") ? 2 : 1;
    PeerComparison.print(
        title,
        some(maps),
        each -> Forks.bothSides(QueryBenchmark.class, parameters, warmUpSeconds, each));
  }

  private static void printReplay() {
    BenchFigures.table(
        "Replay", "map side", "plan, events/s", "replay, events/s", "replay / plan, %");
    for (String side : List.of("48", "192")) {
      double plan = Forks.score(Forks.jmh(ReplayBenchmark.class, "plan").param("side", side));
      double replay = Forks.score(Forks.jmh(ReplayBenchmark.class, "replay").param("side", side));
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
