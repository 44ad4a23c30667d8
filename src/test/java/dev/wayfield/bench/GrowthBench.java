package dev.wayfield.bench;

import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.tools.sim.MapGenerator;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** The planner's time and memory as the agents, goals, map area and edits each grow tenfold. */
final class GrowthBench {
  private record Size(String name, int trips, int goals, int side, int edits) {}

  private static final List<Size> SIZES =
      List.of(
          new Size("base", 10_000, 20, 324, 100),
          new Size("10× agents", 100_000, 20, 324, 100),
          new Size("10× goals", 10_000, 200, 324, 100),
          new Size("10× area", 10_000, 20, 1024, 100),
          new Size("10× edits", 10_000, 20, 324, 1000));

  private GrowthBench() {}

  static void printGrowth() {
    measure(SIZES.get(0));
    BenchFigures.table(
        "Growth", "case", "request, µs", "position, µs", "edit, µs", "pushes an edit", "heap, MB");
    SIZES.forEach(size -> BenchFigures.row(measure(size)));
  }

  private static Object[] measure(Size size) {
    BenchMap map = BenchMap.generated(MapGenerator.ROOMS, size.side);
    long before = heapBytes();
    var load = new BenchFleet(map, size.goals);
    List<Place> next = new ArrayList<>();
    double requests =
        BenchFigures.micros(
            () ->
                load.start(
                    size.trips,
                    p -> next.add(p.getPath().get(Math.min(1, p.getPath().size() - 1)))));
    double positions =
        BenchFigures.micros(
            () -> {
              for (int trip = 0; trip < size.trips; trip++) {
                load.harness.move(trip, next.get(trip));
              }
            });
    long[] pushes = {0};
    double edits =
        BenchFigures.micros(
            () -> {
              for (int i = 0; i < size.edits; i++) {
                // The same name again moves the closure, so each edit closes a cell and opens one.
                var moved =
                    PlannerFixture.edit(Op.BLOCK, "spill", 1, List.of(load.place(load.anywhere())));
                pushes[0] += load.harness.edit(moved).size();
              }
            });
    double megabytes = (double) (heapBytes() - before) / 1e6;
    return new Object[] {
      size.name,
      requests / load.trips.size(),
      positions / size.trips,
      edits / size.edits,
      pushes[0] / size.edits,
      megabytes
    };
  }

  /** The heap that the planner and its in-memory store hold. Run it with a heap of 2 GB. */
  static void printMemory() {
    int tables = 200;
    int trips = 100_000;
    int sharing = 4 * tables;
    BenchMap map = BenchMap.generated(MapGenerator.ROOMS, 1024);
    long empty = heapBytes();
    var load = new BenchFleet(map, tables);
    load.start(1, path -> {});
    long withMap = heapBytes();
    load.start(sharing - 1, path -> {});
    long withTables = heapBytes();
    load.start(trips - sharing, path -> {});
    long withTrips = heapBytes();
    BenchFigures.table(
        "Memory on a map of 1024 by 1024",
        "trips",
        "tables",
        "map, MB",
        "table, bytes a cell",
        "trip, bytes",
        "all, MB",
        "heap limit, MB");
    BenchFigures.row(
        load.harness.planner.stats().trips(),
        load.harness.planner.stats().tables(),
        (double) (withMap - empty) / 1e6,
        (double) (withTables - withMap) / tables / (1024 * 1024),
        (double) (withTrips - withTables) / (trips - sharing),
        (double) (withTrips - empty) / 1e6,
        (double) Runtime.getRuntime().maxMemory() / 1e6);
  }

  private static long heapBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
