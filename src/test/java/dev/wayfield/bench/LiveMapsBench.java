package dev.wayfield.bench;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Edits under trips that have goals of their own, and the cost of having many maps. */
final class LiveMapsBench {
  private static final int TRIPS = 100;
  private static final int EDITS = 2000;
  private static final int ROUNDS = 5;

  private LiveMapsBench() {}

  static void print(String warehouse) {
    BenchFigures.table("A closure moves under 100 trips", "trips", "µs an edit", "pushes an edit");
    printMovingClosure("to goals of their own", BenchMap.named(warehouse), false);
    printMovingClosure("and 10,000 to closed goals", BenchMap.named(warehouse), true);
    BenchFigures.table("Many small maps", "2,000 maps, ms", "8,000 maps, ms", "ratio");
    manyMaps(8000);
    double few = medianOfRounds(() -> manyMaps(2000)) / 1000;
    double many = medianOfRounds(() -> manyMaps(8000)) / 1000;
    BenchFigures.row(few, many, many / few);
  }

  private static void printMovingClosure(String name, BenchMap map, boolean stranded) {
    var load = new BenchFleet(map, TRIPS);
    load.start(TRIPS, path -> {});
    if (stranded) {
      strand(load);
    }
    long[] pushes = {0};
    Runnable round =
        () -> {
          for (int i = 0; i < EDITS; i++) {
            List<Place> cell = List.of(load.place(load.anywhere()));
            pushes[0] += load.harness.edit(PlannerFixture.edit(Op.BLOCK, "spill", 1, cell)).size();
          }
        };
    round.run();
    pushes[0] = 0;
    double micros = medianOfRounds(() -> BenchFigures.processorMicros(round));
    BenchFigures.row(name, micros / EDITS, (double) pushes[0] / EDITS / ROUNDS);
  }

  private static void strand(BenchFleet load) {
    int goal = load.anywhere();
    load.harness.edit(PlannerFixture.edit(Op.BLOCK, "dock", 1, List.of(load.place(goal))));
    for (int ticket = TRIPS; ticket < TRIPS + 10_000; ticket++) {
      var trip = new BenchMap.Pair(load.anywhere(), goal);
      load.harness.ask(ticket, load.harness.request(ticket, trip).setFollow(true).build());
    }
  }

  /** Each map is defined with a goal and gets a trip, and then each gets an edit. */
  private static double manyMaps(int count) {
    var run = new LocalRun(event -> {});
    MapDefinition room =
        MapDefinition.newBuilder()
            .setGrid(Grid.newBuilder().setRows(Collections.nCopies(8, "........")).build())
            .build();
    Edit goal = PlannerFixture.edit(Op.GOAL, "exit", 1, List.of(Places.at(7.0, 7.0)));
    Edit closure = PlannerFixture.edit(Op.BLOCK, "crate", 1, List.of(Places.at(4.0, 4.0)));
    return BenchFigures.processorMicros(
        () -> {
          for (int i = 0; i < count; i++) {
            String map = "room-" + i;
            run.accept(
                MapChange.newBuilder().setMap(map).setDefine(room).setEdits(List.of(goal)).build());
            run.accept(
                RouteRequest.newBuilder()
                    .setAgent("agent-" + i)
                    .setMap(map)
                    .setFrom(Places.at(0.0, 0.0))
                    .setGoal("exit")
                    .setFollow(true)
                    .build());
          }
          for (int i = 0; i < count; i++) {
            run.accept(
                MapChange.newBuilder().setMap("room-" + i).setEdits(List.of(closure)).build());
          }
        });
  }

  private static double medianOfRounds(DoubleSupplier round) {
    return BenchFigures.median(DoubleStream.generate(round).limit(ROUNDS).toArray());
  }
}
