package dev.wayfield.routing.search.algorithm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.Profile;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.heuristic.Heuristic;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every algorithm and heuristic on every kind of network, with several goals and through edits. */
class SearcherTest {
  private final Searcher searcher = new Searcher();

  @ParameterizedTest
  @EnumSource
  void findsWhatPlainDijkstraSaysIsThere(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        8,
        50,
        map -> {
          for (int round = 0; round < 4; round++) {
            LiveMap live = map.map();
            check(map, map.network());
            switch (round) {
              case 1 -> check(map, live.avoiding(map.anyArea(), Profile.POINT));
              case 2 -> check(map, live.withoutClosures(Profile.POINT));
              default ->
                  check(map, live.network(kind == MapKind.MESH ? Profile.POINT : profile(live)));
            }
            map.edit();
            map.edit();
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void pastEditsAndQueriesLeaveNoTrace(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        4,
        50,
        map -> {
          for (int round = 0; round < 6; round++) {
            map.edit();
            Network fresh = map.afresh().network();
            int[] goals = map.someNodes(2);
            for (int start : map.openNodes(1)) {
              AlgorithmChoices.forEach(
                  (algorithm, heuristic) ->
                      assertEquals(
                          trace(
                              new Searcher(),
                              algorithm,
                              heuristic,
                              new SearchQuery(fresh, start, goals)),
                          trace(
                              searcher,
                              algorithm,
                              heuristic,
                              new SearchQuery(map.network(), start, goals)),
                          algorithm + " with " + heuristic));
            }
          }
        });
  }

  private static Profile profile(LiveMap map) {
    return map.layout().profile(0.6);
  }

  private void check(RandomMap map, Network network) {
    int[] goals = map.someNodes(List.of(1, 1, 3, 40).get(map.random().nextInt(4)));
    long[] weights = PlainDijkstra.weightsTo(network, goals);
    long[] steps = PlainDijkstra.stepsTo(network, goals);
    for (int start : IntStream.of(map.openNodes(2)).filter(network::isOpen).toArray()) {
      var query = new SearchQuery(network, start, goals);
      AlgorithmChoices.forEach(
          (algorithm, heuristic) ->
              check(algorithm, heuristic, query, weights[start], steps[start]));
    }
  }

  private void check(
      Algorithm algorithm,
      Heuristic heuristic,
      SearchQuery query,
      long leastWeight,
      long fewestSteps) {
    String choice = algorithm + " with " + heuristic;
    SearchResult result = searcher.find(algorithm, heuristic, query);
    if (leastWeight == Network.NO_WAY) {
      assertInstanceOf(SearchResult.Unreachable.class, result, choice);
      return;
    }
    int[] path = assertInstanceOf(SearchResult.Found.class, result, choice).path();
    long weight = query.network().weight(path, 0);
    assertEquals(query.start(), path[0], choice);
    assertArrayEquals(
        new int[] {path[path.length - 1]},
        IntStream.of(path).filter(query::isGoal).toArray(),
        choice + " ends at the first goal");
    assertEquals(path.length, IntStream.of(path).distinct().count(), choice + " never returns");
    assertTrue(weight < Network.NO_WAY, choice + " is walkable");
    if (Searcher.isExact(algorithm, heuristic, query.network())) {
      assertEquals(leastWeight, weight, choice);
    }
    if (algorithm == Algorithm.BFS || algorithm == Algorithm.BIDIRECTIONAL_BFS) {
      assertEquals(fewestSteps, path.length - 1, choice);
    }
  }

  /** The nodes expanded, and then the path. */
  private static IntArrayList trace(
      Searcher searcher, Algorithm algorithm, Heuristic heuristic, SearchQuery query) {
    var trace = new IntArrayList();
    var watched = new SearchQuery(query.network(), query.start(), query.goals(), trace::add);
    SearchResult result = searcher.find(algorithm, heuristic, watched);
    assertEquals(result.expanded(), trace.size());
    if (result instanceof SearchResult.Found found) {
      trace.addElements(trace.size(), found.path());
    }
    return trace;
  }
}
