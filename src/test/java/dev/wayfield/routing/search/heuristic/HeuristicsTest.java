package dev.wayfield.routing.search.heuristic;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.TestMaps.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.WeightEstimator;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HeuristicsTest {
  private final Searcher searcher = new Searcher();

  @ParameterizedTest
  @EnumSource
  void thoseThatClaimToBeExactStayConsistentThroughEdits(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        10,
        20,
        map -> {
          for (int round = 0; round < 4; round++) {
            var query =
                new SearchQuery(map.network(), map.anyNode(), map.someNodes(round == 0 ? 40 : 2));
            for (Heuristic heuristic : Heuristic.values()) {
              if (Searcher.isExact(Algorithm.ASTAR, heuristic, query.network())) {
                assertConsistent(heuristic, query);
              }
            }
            map.edit();
            map.edit();
          }
        });
  }

  private static void assertConsistent(Heuristic heuristic, SearchQuery query) {
    WeightEstimator estimate = Heuristics.of(heuristic, query);
    var arcs = new ArcBuffer();
    long worst = 0;
    for (int node = 0; node < query.network().nodeCount(); node++) {
      worst = Math.max(worst, query.isGoal(node) ? estimate.from(node) : 0);
      query.network().arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        worst = Math.max(worst, estimate.from(node) - estimate.from(arcs.node(i)) - arcs.weight(i));
      }
    }
    assertThat(worst).as(heuristic.label()).isZero();
  }

  @Test
  void onlyThoseThatCanOverestimateOnAMapAreInexactThere() {
    assertThat(inexactOn(TestMaps.openGround(Moves.FOUR, 3, 3))).isEmpty();
    assertThat(inexactOn(TestMaps.drawn("..", ".."))).containsExactly(Heuristic.MANHATTAN);
    assertThat(inexactOn(oneEdgeTo(5.0, 0.0))).isEmpty();
    assertThat(inexactOn(oneEdgeTo(5.0, 5.0))).containsExactly(Heuristic.MANHATTAN);
    assertThat(inexactOn(oneEdgeTo(5.0, 2.0)))
        .containsExactly(Heuristic.OCTILE, Heuristic.MANHATTAN);
    assertThat(inexactOn(oneEdgeTo(null, null))).isEmpty();
  }

  @Test
  void autoUsesLandmarksOnALargeGraphAndKeepsThemThroughEdits() {
    LiveMap town = TestMaps.live(MapGenerator.TOWN.generate(60, 60, 1));
    Landmarks landmarks = Landmarks.of(town.network());
    var query = new SearchQuery(town.network(), 70, 3500);
    assertThat(5 * expanded(Heuristic.AUTO, query))
        .isLessThan(expanded(Heuristic.EUCLIDEAN, query));

    TestMaps.cost(town, TestMaps.places(List.of(town.layout().place(1800))), 0.2);

    assertCheapest(Heuristic.AUTO, query);
    assertThat(Landmarks.of(new LiveMap(town.layout()).network())).isSameAs(landmarks);
  }

  @Test
  void landmarksOnAGridKnowItsWallsAndNoticeWhenOneIsOpened() {
    LiveMap map = TestMaps.live(MapGenerator.MAZE.generate(1));
    var query = new SearchQuery(map.network(), cell(map, 1, 1), cell(map, 97, 61));
    assertThat(2 * expanded(Heuristic.LANDMARKS, query))
        .isLessThan(expanded(Heuristic.OCTILE, query));

    Landmarks before = Landmarks.of(map.network());
    TestMaps.cost(map, box(10, 10, 20, 20), 3);
    assertThat(Landmarks.of(map.network())).isSameAs(before);

    TestMaps.open(map, box(0, 30, 99, 30));
    assertCheapest(Heuristic.LANDMARKS, query);
  }

  @Test
  void landmarksBearCostsFromNothingToHuge() {
    List<Node> nodes = new ArrayList<>(List.of(new Node("0", null, null, null)));
    List<Edge> edges = new ArrayList<>();
    for (int node = 1; node < 40; node++) {
      nodes.add(new Node("" + node, null, null, null));
      double cost = node == 35 ? 1e11 : node % 20 * 0.001;
      edges.add(Edges.of("" + (node - 1), "" + node, cost, node % 7 == 0, null));
    }
    Network network = TestMaps.live(TestMaps.graph(nodes, edges)).network();
    for (int goal = 0; goal < 40; goal++) {
      assertConsistent(Heuristic.LANDMARKS, new SearchQuery(network, 0, goal));
    }
  }

  @Test
  void aGoalOfManyPlacesStillGuidesTheSearch() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 100, 100);
    int[] dock = map.layout().areas().select(box(90, 90, 99, 99), Op.GOAL, true);

    assertThat(expanded(Heuristic.AUTO, new SearchQuery(map.network(), cell(map, 0, 0), dock)))
        .isEqualTo(91);
  }

  private long expanded(Heuristic heuristic, SearchQuery query) {
    return searcher.find(Algorithm.ASTAR, heuristic, query).expanded();
  }

  private void assertCheapest(Heuristic heuristic, SearchQuery query) {
    var found = (SearchResult.Found) searcher.find(Algorithm.ASTAR, heuristic, query);
    assertThat(query.network().weight(found.path(), 0))
        .isEqualTo(PlainDijkstra.weightsTo(query.network(), query.goals())[query.start()]);
  }

  private static LiveMap oneEdgeTo(Double x, Double y) {
    var nodes = List.of(new Node("a", 0.0, 0.0, null), new Node("b", x, y, null));
    return TestMaps.live(TestMaps.graph(nodes, List.of(Edges.of("a", "b", 1.0, false, null))));
  }

  private static Stream<Heuristic> inexactOn(LiveMap map) {
    return Stream.of(Heuristic.values())
        .filter(heuristic -> !Searcher.isExact(Algorithm.ASTAR, heuristic, map.network()));
  }
}
