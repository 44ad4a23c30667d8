package dev.wayfield.routing.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.Profile;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds routes and matrices to plain Dijkstra while a map is edited. */
class HierarchyRouterTest {
  private final HierarchyRouter router = new HierarchyRouter();
  private int routes;

  @ParameterizedTest
  @EnumSource(names = {"ROAD_GRAPH", "COUNTRY_ROADS", "ABSTRACT_GRAPH"})
  void routesOnNodesAreTheLightest(MapKind kind) {
    RandomMap.forSeeds(kind, 25, 16, map -> check(map, TestMaps.live(map.definition())));
    assertThat(routes).isGreaterThan(200);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROAD_GRAPH", "COUNTRY_ROADS", "ABSTRACT_GRAPH"})
  void routesUnderTurnRulesAreTheLightest(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        25,
        12,
        map -> {
          RuledRoads.addRules(map.definition().getGraph(), map.random());
          check(map, TestMaps.live(map.definition()));
        });
    assertThat(routes).isGreaterThan(200);
  }

  @Test
  void aSmallEditWeighsFewArcsAgain() {
    LiveMap map = TestMaps.live(MapGenerator.TOWN.generate(60, 60, 1));
    var hierarchy = new CustomizedHierarchy(contract(map.network()));
    assertThat(hierarchy.catchUp(map.network())).isGreaterThan(3500);

    TestMaps.block(map, TestMaps.places(List.of(map.layout().place(1234))));

    assertThat(hierarchy.catchUp(map.network())).isBetween(1, 360);
    assertThat(hierarchy.catchUp(map.network())).isZero();
  }

  /** {@code source} only makes the edits. */
  private void check(RandomMap source, LiveMap map) {
    Random random = source.random();
    TurnCosts turns = TurnCosts.of(map.layout(), Profile.POINT, 0);
    StateNetwork states = turns == null ? map.network() : turns.on(map.network());
    ContractionHierarchy shape = contract(states);
    var updated = new CustomizedHierarchy(shape);
    boolean hasLinks = map.layout().nodeCount() > 1 && random.nextBoolean();
    for (int round = 0; round < 12; round++) {
      var afresh = new CustomizedHierarchy(shape);
      for (int i = 0; i < 3; i++) {
        var query =
            new SearchQuery(
                states,
                someSeeds(states, random).openIn(states),
                someSeeds(states, random),
                node -> {});
        SearchResult result = router.find(updated, query);
        checkRoute(query, result);
        SearchResult restored = new HierarchyRouter().find(afresh, query);
        assertThat(restored).usingRecursiveComparison().isEqualTo(result);
      }
      assertArrayEquals(afresh.weights, updated.weights);
      assertArrayEquals(afresh.middles, updated.middles);
      checkMatrix(updated, states, random);
      boolean addsLink = hasLinks && random.nextBoolean();
      map.edit(
          List.of(addsLink ? RuledRoads.anyLink(map.layout(), random) : source.edit()), round + 1);
    }
  }

  private static ContractionHierarchy contract(StateNetwork states) {
    Adjacency graph = states.definedArcs().graph();
    NestedDissection dissection = NestedDissection.start(graph);
    dissection.advance(Long.MAX_VALUE, (from, to) -> {});
    return ContractionHierarchy.of(graph, dissection.order());
  }

  private void checkRoute(SearchQuery query, SearchResult result) {
    long least =
        least(query.startSeeds(), PlainDijkstra.weightsTo(query.states(), query.goalSeeds()));
    long weight = Network.NO_WAY;
    if (result instanceof SearchResult.Found found) {
      int[] path = found.path();
      weight =
          query.startSeeds().weightOf(path[0]) + query.goalSeeds().weightOf(path[path.length - 1]);
      var arcs = new ArcBuffer();
      for (int i = 1; i < path.length; i++) {
        int next = path[i];
        query.states().arcsFrom(path[i - 1], arcs);
        weight +=
            IntStream.range(0, arcs.count())
                .filter(arc -> arcs.node(arc) == next)
                .mapToLong(arcs::weight)
                .min()
                .orElseThrow();
      }
      routes++;
    }
    assertEquals(least, weight);
  }

  private void checkMatrix(CustomizedHierarchy hierarchy, StateNetwork states, Random random) {
    Seeds one = someSeeds(states, random);
    List<Seeds> many = Stream.generate(() -> someSeeds(states, random)).limit(4).toList();
    long[] toOne = PlainDijkstra.weightsTo(states, one);
    assertArrayEquals(
        many.stream().mapToLong(place -> least(place, toOne)).toArray(),
        router.weights(hierarchy, states, one, many, true, work -> {}));
    assertArrayEquals(
        many.stream()
            .mapToLong(place -> least(one, PlainDijkstra.weightsTo(states, place)))
            .toArray(),
        router.weights(hierarchy, states, one, many, false, work -> {}));
  }

  private static long least(Seeds starts, long[] weights) {
    return IntStream.of(starts.states())
        .mapToLong(start -> starts.weightOf(start) + weights[start])
        .reduce(Network.NO_WAY, Math::min);
  }

  private static Seeds someSeeds(StateNetwork states, Random random) {
    var seeds = new Seeds.Builder();
    for (int left = random.nextInt(3); left >= 0; left--) {
      seeds.add(
          random.nextInt(states.stateCount()),
          (long) states.nodes().layout().weightOf(random.nextInt(4)));
    }
    return seeds.build();
  }
}
