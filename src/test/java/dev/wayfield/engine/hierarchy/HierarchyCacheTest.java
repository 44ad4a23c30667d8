package dev.wayfield.engine.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.trips.SearchTracer;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeSpeed;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.events.internal.HierarchyStanding;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.StoredHierarchy;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.routing.hierarchy.RuledRoads;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import dev.wayfield.tools.sim.MapGenerator;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.util.DoubleComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Planners that earn, prepare, use and lose hierarchies. One of two is restored at every entry. */
class HierarchyCacheTest {
  private static final int SIDE = 33;
  private static final int SEEDS = Integer.getInteger("seeds", 2);

  private final Store store = new MemoryStore();
  private final Store restoredStore = new MemoryStore();
  private Planner planner = new Planner(store);
  private final Map<String, NextStep> latest = new HashMap<>();
  private Random random = new Random(1);
  private QueryAnswer matrix;
  private boolean restores;
  private long version;
  private long ticket;
  private int ticks;

  static IntStream seeds() {
    return IntStream.range(0, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersCostWhatDijkstraFindsAndARestoredPlannerGivesTheSameBytes(int seed) {
    random = new Random(seed);
    restores = true;
    apply(Settings.newBuilder().setWorkPerEntry(3000).build());
    MapDefinition town = town();
    if (seed % 2 == 1) {
      RuledRoads.addRules(town.getGraph(), random);
    }
    send(change().setDefine(town).setProfiles(List.of(profile("car", 12))));
    List<RouteRequest> trips = new ArrayList<>();
    for (int round = 0; round < 120; round++) {
      RouteRequest request = anyRequest().setFollow(round % 20 == 0).build();
      checkCost(ask(request), request);
      if (request.getFollow()) {
        trips.add(request);
      }
      if (round % 4 == 0) {
        send(change().setEdits(List.of(anyEdit())));
      }
      // Requests and edits come between the slices of the preparation.
      if (planner.nextDeadline() == 0) {
        apply(new Tick());
      }
    }
    assertThat(planner.stats().hierarchies()).isPositive();
    for (int round = 0; round < 6; round++) {
      send(change().setEdits(List.of(anyEdit())));
      settle();
      trips.forEach(trip -> checkCost(latest.get(trip.getAgent()), trip));
    }
    assertThat(ticks).isGreaterThan(4);
    assertThat(planner.stats().faults()).isZero();
    assertThat(contents(restoredStore)).isEqualTo(contents(store));
  }

  @Test
  void tripsWithTheirOwnGoalsGetNoTablesOnceThereIsAHierarchy() {
    send(change().setDefine(town()));
    RouteRequest trip = plainRequest().setFollow(true).build();
    IntStream.range(0, 4).forEach(i -> ask(trip));
    assertThat(planner.stats().tables()).isOne();

    earn(null);

    assertThat(planner.stats().tables()).isZero();
    IntStream.range(0, 100)
        .forEach(i -> ask(RouteRequest.newBuilder(trip).setFollow(false).build()));
    IntStream.range(4, 63).forEach(i -> ask(trip));
    assertThat(planner.stats().tables()).isZero();
    assertThat(ask(trip).getSource()).isEqualTo(Source.TABLE);
    assertThat(ask(plainRequest().setAlgorithm("table").build()).getSource())
        .isEqualTo(Source.TABLE);
  }

  @Test
  void hierarchiesShareTheTablesBudgetAndOnlyAnIdleOneGivesWay() {
    restores = true;
    apply(Settings.newBuilder().setTableBudgetBytes(600_000).build());
    send(change().setDefine(town()).setProfiles(List.of(profile("slow", 5), profile("quick", 9))));
    earn("slow");
    restores = false;
    for (int goal = 0; goal < 70; goal++) {
      ask(plainRequest().setAlgorithm("table").setFollow(true).build());
    }
    assertThat(planner.stats().hierarchyBytes()).isGreaterThan(300_000);
    assertThat(planner.stats().tableBytes() + planner.stats().hierarchyBytes())
        .isBetween(590_000L, 600_000L);

    for (int round = 0; round < 100; round++) {
      ask(timed("slow").build());
      ask(timed("quick").build());
      settle();
    }
    assertThat(heldSpeeds()).containsExactly(5.0);

    for (int round = 0; round < 100; round++) {
      ask(timed("quick").build());
      settle();
    }
    assertThat(heldSpeeds()).containsExactly(9.0);

    apply(Settings.newBuilder().setTableBudgetBytes(200_000).build());
    assertThat(planner.stats().hierarchies()).isZero();
  }

  @Test
  void aGraphThatDidNotFitIsTriedAgainWithALargerBudget() {
    apply(Settings.newBuilder().setTableBudgetBytes(250_000).build());
    send(change().setDefine(town()));
    search(400);
    assertThat(planner.stats().hierarchies()).isZero();

    apply(Settings.newBuilder().build());

    earn(null);
  }

  @Test
  void aGraphWithNoSmallSeparatorsIsTriedOnceAndThenSearched() {
    MapDefinition tangle = town();
    for (int road = 0; road < 2 * SIDE * SIDE; road++) {
      tangle
          .getGraph()
          .getEdges()
          .add(Edges.of(anyNode().getNode(), anyNode().getNode(), 50.0, false, null));
    }
    send(change().setDefine(tangle));

    search(1000);

    assertThat(ticks).isEqualTo(2);
    assertThat(planner.stats().hierarchies()).isZero();
    assertThat(contents(store).keySet()).noneMatch(key -> key.startsWith("order-page/"));
    RouteRequest request = plainRequest().build();
    checkCost(ask(request), request);
  }

  @Test
  void aMatrixEarnsAHierarchyWhileItRunsAndKeepsItsCosts() {
    restores = true;
    apply(Settings.newBuilder().setWorkPerEntry(4000).build());
    MapDefinition town = town();
    RuledRoads.addRules(town.getGraph(), random);
    send(change().setDefine(town));
    send(change().setEdits(List.of(RuledRoads.anyLink(planner.map("m").layout(), random))));

    checkMatrix(100, 101, () -> {});

    assertThat(planner.stats().hierarchies()).isOne();
    send(change().setEdits(List.of(anyEdit(), anyEdit())));
    checkMatrix(30, 10, () -> {});
    // This one goes on with a copy of the map as it was.
    checkMatrix(80, 90, () -> send(change().setEdits(List.of(anyEdit(), anyEdit()))));
    assertThat(planner.stats().faults()).isZero();
  }

  private void checkMatrix(int rows, int columns, Runnable meanwhile) {
    List<Place> sources = Stream.generate(this::anyPlace).limit(rows).toList();
    List<Place> targets = Stream.generate(this::anyPlace).limit(columns).toList();
    List<Double> expected =
        IntStream.range(0, rows)
            .mapToObj(
                row ->
                    byDijkstra(
                            plainRequest()
                                .setFrom(sources.get(row))
                                .setTo(targets.get(row % columns))
                                .build())
                        .getCost())
            .toList();
    apply(
        new Queried(
            ticket++,
            Query.newBuilder()
                .setId("q")
                .setMap("m")
                .setSources(sources)
                .setTargets(targets)
                .build()));
    meanwhile.run();
    settle();
    assertThat(
            IntStream.range(0, rows).mapToObj(row -> matrix.getCosts().get(row).get(row % columns)))
        .usingElementComparator(Comparator.nullsFirst(new DoubleComparator(1e-6)))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void aGraphWhosePreparationMetAFaultIsNotTriedAgain() {
    send(change().setDefine(town()));
    while (planner.nextDeadline() > 0) {
      ask(plainRequest().build());
    }
    var buffered = new BufferedStore(store);
    BufferedStore.Snapshot snapshot = buffered.load();
    var meter = new WorkMeter();
    var tables = new TableCache(buffered, snapshot, planner::views, meter, 1L << 30);

    new HierarchyCache(buffered, snapshot, planner::views, tables, meter, 1L << 30).onFailedTick();

    buffered.commit();
    planner = new Planner(store);
    search(500);
    assertThat(ticks).isZero();
  }

  @Test
  void aReplacedMapLeavesNothingOfItsHierarchy() {
    send(change().setDefine(town()));
    earn(null);

    send(change().setDefine(MapGenerator.TOWN.generate(SIDE + 1, SIDE, 2)));

    assertThat(planner.stats().hierarchies()).isZero();
    assertThat(contents(store).keySet()).noneMatch(key -> key.matches("(order|hierarchy).*"));
    earn(null);
  }

  @Test
  void aViewThatIsMergedAwayLosesItsHierarchy() {
    send(change().setDefine(town()).setProfiles(List.of(profile("car", 12))));
    Area area = TestMaps.places(List.of(anyNode()));
    Edit forCars =
        Edit.newBuilder()
            .setOp(Op.BLOCK)
            .setName("ban")
            .setArea(area)
            .setOnly(List.of("car"))
            .build();
    send(change().setEdits(List.of(forCars)));
    earn("car");

    send(change().setEdits(List.of(Edit.newBuilder().setOp(Op.LIFT).setName("ban").build())));

    assertThat(planner.stats().hierarchies()).isZero();
    earn("car");
  }

  private List<Double> heldSpeeds() {
    return new BufferedStore(store)
        .load().under("hierarchy/", new VersionedCodec<>(new StoredHierarchy())).values().stream()
            .filter(stored -> stored.getStanding() == HierarchyStanding.HELD)
            .map(StoredHierarchy::getTopSpeed)
            .toList();
  }

  private void earn(String profile) {
    for (int asked = 0; planner.stats().hierarchies() == 0; asked++) {
      assertThat(asked).isLessThan(1000);
      ask((profile == null ? plainRequest() : timed(profile)).build());
      settle();
    }
  }

  private void search(int times) {
    for (int asked = 0; asked < times; asked++) {
      ask(plainRequest().build());
      settle();
    }
  }

  private FullPath byDijkstra(RouteRequest request) {
    RouteRequest plain =
        RouteRequest.newBuilder(request).setFollow(false).setAlgorithm("dijkstra").build();
    return SearchTracer.route(
        planner.views("m").seenBy(request.getProfile()), plain, (layout, node) -> {});
  }

  private void checkCost(NextStep answer, RouteRequest request) {
    FullPath expected = byDijkstra(request);
    assertThat(answer.getStatus()).as("%s", request).isEqualTo(expected.getStatus());
    if (expected.getCost() != null) {
      assertThat(answer.getCost()).as("%s", request).isCloseTo(expected.getCost(), within(1e-6));
    }
  }

  /** All its streets cost the same, so that many routes tie. */
  private static MapDefinition town() {
    MapDefinition town = MapGenerator.TOWN.generate(SIDE, SIDE, 1);
    town.getGraph().getEdges().forEach(edge -> edge.setCost(10.0));
    return town;
  }

  private static AgentProfile profile(String name, double speed) {
    return AgentProfile.newBuilder().setName(name).setSpeed(speed).build();
  }

  private RouteRequest.Builder plainRequest() {
    return RouteRequest.newBuilder()
        .setAgent("a" + ticket)
        .setMap("m")
        .setFrom(anyNode())
        .setTo(anyNode());
  }

  private RouteRequest.Builder timed(String profile) {
    return plainRequest().setProfile(profile).setFastest(true);
  }

  private RouteRequest.Builder anyRequest() {
    return (random.nextBoolean() ? timed("car") : plainRequest())
        .setFrom(anyPlace())
        .setTo(anyPlace())
        .setVia(random.nextInt(3) == 0 ? List.of(anyPlace()) : List.of());
  }

  private Place anyNode() {
    return Places.node("j" + random.nextInt(SIDE * SIDE));
  }

  private Place anyPlace() {
    return random.nextBoolean()
        ? anyNode()
        : Places.at(100 * (SIDE - 1) * random.nextDouble(), 100 * (SIDE - 1) * random.nextDouble());
  }

  private Edit anyEdit() {
    var graph = (GraphLayout) planner.map("m").layout();
    Edit.Builder edit = Edit.newBuilder().setName("overlay" + random.nextInt(4));
    Area area =
        TestMaps.places(
            Stream.generate(this::anyNode).limit(random.nextInt(4) == 0 ? 90 : 10).toList());
    return switch (random.nextInt(4)) {
      case 0 -> RuledRoads.anyLink(graph, random);
      case 1 -> edit.setOp(Op.BLOCK).setArea(area).build();
      case 2 -> edit.setOp(Op.COST).setFactor(random.nextBoolean() ? 0.5 : 3).setArea(area).build();
      default ->
          edit.setOp(Op.SPEED)
              .setSpeeds(
                  random
                      .ints(200, 0, graph.arcs().arcCount())
                      .mapToObj(arc -> speedOf(graph, arc))
                      .toList())
              .build();
    };
  }

  private EdgeSpeed speedOf(GraphLayout graph, int arc) {
    return EdgeSpeed.newBuilder()
        .setFrom(graph.id(graph.arcs().tail(arc)))
        .setTo(graph.id(graph.arcs().head(arc)))
        .setSpeed(1 + random.nextInt(11))
        .build();
  }

  private static MapChange.Builder change() {
    return MapChange.newBuilder().setMap("m");
  }

  private void send(MapChange.Builder change) {
    apply(new MapChanged(++version, change.build()));
    assertThat(planner.version("m")).isEqualTo(version);
  }

  private NextStep ask(RouteRequest request) {
    apply(new Asked(ticket++, request, null, null));
    return latest.get(request.getAgent());
  }

  private void settle() {
    while (planner.nextDeadline() == 0) {
      apply(new Tick());
    }
  }

  private void apply(Object body) {
    ticks += body instanceof Tick ? 1 : 0;
    List<Answer> answers = planner.apply(new JournalEntry(0L, body));
    for (Answer answer : answers) {
      latest.put(answer.agent(), answer.nextStep());
      matrix = answer.queryAnswer() == null ? matrix : answer.queryAnswer();
    }
    if (restores) {
      var restored = new Planner(restoredStore);
      assertThat(restored.apply(new JournalEntry(0L, body))).isEqualTo(answers);
      assertThat(restored.nextDeadline()).isEqualTo(planner.nextDeadline());
    }
  }

  private static Map<String, ByteBuffer> contents(Store store) {
    Map<String, ByteBuffer> contents = new TreeMap<>();
    store.forEach((key, value) -> contents.put(key, ByteBuffer.wrap(value)));
    return contents;
  }
}
