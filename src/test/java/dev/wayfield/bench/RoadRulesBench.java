package dev.wayfield.bench;

import dev.wayfield.SharedData;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * What the rules of the road cost a car, through the whole planner: an extract as it is read,
 * beside the same edges with no turn rules. The two take turns, and each counts with its least CPU
 * time.
 */
final class RoadRulesBench {
  private static final int ROUNDS = 12;
  private static final int PAIRS = 200;
  private static final int FEED_EDGES = 100_000;

  private final LocalRun run = new LocalRun(event -> {});
  private final BenchMap map;
  private final List<BenchMap.Pair> pairs;
  private final Runnable rebuildTable;
  private int nextGoal;

  private RoadRulesBench(BenchMap map, List<BenchMap.Pair> pairs) {
    this.map = map;
    this.pairs = pairs;
    run.accept(MapChange.newBuilder().setMap("m").setDefine(map.definition).build());
    Network network = new LiveMap(map.layout).network();
    TurnCosts turns = TurnCosts.of(map.layout, Profile.POINT, 0);
    int[] goal = {pairs.get(0).to()};
    var builder = new TableBuilder();
    var table =
        turns == null
            ? new DistanceTable(network, goal, builder)
            : new DistanceTable(
                turns.on(network), turns.on(network).entering(goal, Headings.ANY), builder);
    rebuildTable = table::rebuild;
  }

  static void print(List<String> extracts) {
    BenchFigures.table("Rules of the road", "map", "work", "without, µs", "with, µs", "time ×");
    for (String name : extracts) {
      BenchMap plain = BenchMap.named(name);
      BenchMap ruled = BenchMap.of(name, MapFiles.read(SharedData.path(name)).definition());
      List<BenchMap.Pair> pairs = plain.queries(PAIRS);
      var both = List.of(new RoadRulesBench(plain, pairs), new RoadRulesBench(ruled, pairs));
      compare(both, "route by search", PAIRS, RoadRulesBench::search);
      compare(both, "route from a table", PAIRS, RoadRulesBench::readTable);
      compare(
          both,
          "table",
          20,
          bench -> IntStream.range(0, 20).forEach(i -> bench.rebuildTable.run()));
      compare(both, "move of a chase's target", PAIRS, RoadRulesBench::chase);
    }
    printFeed();
  }

  private static void compare(
      List<RoadRulesBench> both, String work, int times, Consumer<RoadRulesBench> task) {
    double[] least = {Double.MAX_VALUE, Double.MAX_VALUE};
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.setAll(
          least,
          i ->
              Math.min(
                  least[i], BenchFigures.processorMicros(() -> task.accept(both.get(i))) / times));
    }
    BenchFigures.row(both.get(0).map.name, work, least[0], least[1], least[1] / least[0]);
  }

  /** The goals change from round to round, so that none earns a table. */
  private void search() {
    int[] mainland = pairs.stream().mapToInt(BenchMap.Pair::to).toArray();
    nextGoal++;
    for (int i = 0; i < PAIRS; i++) {
      int goal = (mainland[i] + nextGoal) % map.layout.nodeCount();
      run.accept(request(pairs.get(i).from()).setTo(map.layout.place(goal)).build());
    }
  }

  private void readTable() {
    Place goal = map.layout.place(pairs.get(0).to());
    pairs.forEach(
        pair -> run.accept(request(pair.from()).setTo(goal).setAlgorithm("table").build()));
  }

  /** The target goes to and fro between the ends of an edge. */
  private void chase() {
    Adjacency.Index leaving = ((GraphLayout) map.layout).arcs().leaving();
    int[] ends = {pairs.get(1).to(), leaving.farEnd(leaving.firstSlot(pairs.get(1).to()))};
    IntConsumer move =
        node -> run.accept(Positions.of("target", "m", map.layout.place(node), null, false));
    move.accept(ends[1]);
    run.accept(request(pairs.get(1).from()).setChase("target").setFollow(true).build());
    IntStream.range(0, PAIRS).forEach(i -> move.accept(ends[i % 2]));
  }

  private RouteRequest.Builder request(int from) {
    return RouteRequest.newBuilder().setAgent("a").setMap("m").setFrom(map.layout.place(from));
  }

  private static void printFeed() {
    BenchFigures.table("A traffic feed", "edges", "update, ms");
    MapDefinition town = MapGenerator.TOWN.generate(300, 300, 1);
    town.getGraph().getEdges().forEach(edge -> edge.setSpeed(14.0));
    List<MapStatus> statuses = new ArrayList<>();
    var run = new LocalRun(event -> statuses.add((MapStatus) event));
    run.accept(MapChange.newBuilder().setMap("m").setDefine(town).build());
    var random = new Random(1);
    double least = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      List<EdgeSpeed> speeds =
          town.getGraph().getEdges().stream()
              .limit(FEED_EDGES)
              .map(
                  edge ->
                      new EdgeSpeed(
                          edge.getFrom(), edge.getTo(), 1 + 13 * random.nextDouble(), null))
              .toList();
      Edit feed = Edit.newBuilder().setOp(Op.SPEED).setName("feed").setSpeeds(speeds).build();
      var change = MapChange.newBuilder().setMap("m").setEdits(List.of(feed)).build();
      least = Math.min(least, BenchFigures.processorMicros(() -> run.accept(change)));
    }
    if (!statuses.stream().allMatch(MapStatus::getAccepted)) {
      throw new IllegalStateException("a change was refused: " + statuses);
    }
    BenchFigures.row(Math.min(FEED_EDGES, town.getGraph().getEdges().size()), least / 1000);
  }
}
