package dev.wayfield.routing.search.algorithm;

import static dev.wayfield.map.TestMaps.cell;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.events.Moves;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.StraightRuns;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jump points, and the shape of grid routes. */
class GridSearchTest {
  private final Searcher searcher = new Searcher();

  @ParameterizedTest
  @EnumSource(names = {"OCTILE_GRID", "CUT_CORNERS_GRID", "FOUR_WAY_GRID"})
  void jumpPointsAndAStarStayCheapestThroughEdits(MapKind kind) {
    RandomMap.forSeeds(kind, 120, 16, this::checkThroughEdits);
    // Wide enough for a jump to cross several words of stop bits.
    RandomMap.forSeeds(kind, 4, 150, this::checkThroughEdits);
  }

  private void checkThroughEdits(RandomMap map) {
    for (int round = 0; round < 6; round++) {
      Network network = map.network();
      int goal = map.anyNode();
      long[] expected = PlainDijkstra.weightsTo(network, goal);
      for (int start : map.openNodes(6)) {
        for (Algorithm algorithm : List.of(Algorithm.JPS, Algorithm.ASTAR)) {
          var result =
              searcher.find(algorithm, Heuristic.AUTO, new SearchQuery(network, start, goal));
          long weight = Network.NO_WAY;
          if (result instanceof SearchResult.Found found) {
            assertEquals(start, found.path()[0]);
            assertEquals(goal, found.path()[found.path().length - 1]);
            weight = network.weight(found.path(), 0);
          }
          assertEquals(expected[start], weight, algorithm.label());
        }
      }
      map.edit();
    }
  }

  @Test
  void refusesAWalledInGoalWithoutSearching() {
    LiveMap map = TestMaps.drawn(".....", "..@@@", "..@..");
    var query = new SearchQuery(map.network(), cell(map, 0, 0), cell(map, 4, 2));
    assertEquals(
        new SearchResult.Unreachable(0), searcher.find(Algorithm.AUTO, Heuristic.AUTO, query));
  }

  @ParameterizedTest
  @EnumSource(names = {"OCTILE", "CUT_CORNERS", "FOUR"})
  void routesOnOpenFloorTurnAtMostOnce(Moves moves) {
    LiveMap map = TestMaps.openGround(moves, 40, 40);
    var random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      int start = cell(map, random.nextInt(40), random.nextInt(40));
      int goal = cell(map, random.nextInt(40), random.nextInt(40));
      for (Algorithm algorithm : List.of(Algorithm.JPS, Algorithm.ASTAR, Algorithm.DIJKSTRA)) {
        var result =
            searcher.find(algorithm, Heuristic.AUTO, new SearchQuery(map.network(), start, goal));
        int[] path = assertInstanceOf(SearchResult.Found.class, result).path();
        assertTrue(turns(path) <= 1, algorithm + ", trial " + trial);
      }
    }
  }

  @Test
  void straightensAnyStaircaseOnOpenFloor() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 40, 40);
    var grid = (GridNetwork) map.network();
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      int[] stairs =
          IntStream.iterate(
                  cell(map, 0, 0), node -> node + 1 + random.nextInt(2) * grid.layout().stride())
              .limit(40)
              .toArray();
      int[] straight = StraightRuns.straighten(grid, stairs);
      assertEquals(stairs[39], straight[39], "seed " + seed);
      assertEquals(grid.weight(stairs, 0), grid.weight(straight, 0), "seed " + seed);
      assertEquals(1, turns(straight), "seed " + seed);
    }
  }

  private static long turns(int[] path) {
    return IntStream.range(2, path.length)
        .filter(i -> path[i] - path[i - 1] != path[i - 1] - path[i - 2])
        .count();
  }
}
