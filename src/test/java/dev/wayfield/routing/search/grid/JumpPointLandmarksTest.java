package dev.wayfield.routing.search.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Area;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.LiveGridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JumpPointLandmarksTest {
  private static final int SIDE = 80;

  private final Searcher searcher = new Searcher();
  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(names = "OTHER", mode = EnumSource.Mode.EXCLUDE)
  void routesStayCheapestAsWallsComeAndGo(Moves moves) {
    MapDefinition maze = MapGenerator.MAZE.generate(SIDE, SIDE, 1);
    maze.getGrid().setMoves(moves);
    LiveMap map = TestMaps.live(maze);
    for (int i = 0; i < 10; i++) {
      TestMaps.block(map, TestMaps.box(7 * i, 5 * i, 7 * i, 5 * i));
    }
    assertThat(landmarkBytes(map)).isPositive();
    checkRoutes(map.network());

    Area corridor = TestMaps.box(0, SIDE / 2.0, SIDE, SIDE / 2.0);
    TestMaps.open(map, corridor);
    assertThat(landmarkBytes(map)).isZero();
    checkRoutes(map.network());

    TestMaps.block(map, corridor);
    assertThat(landmarkBytes(map)).isPositive();
    checkRoutes(map.network());
  }

  /** Unlike a maze, these have long sweeps, which pause when they stray, and many ties. */
  @ParameterizedTest
  @EnumSource(names = "OTHER", mode = EnumSource.Mode.EXCLUDE)
  void routesAreCheapestAmongScatteredWallsForAgentsOfAnySize(Moves moves) {
    char[][] cells = new char[SIDE][SIDE];
    Arrays.stream(cells).forEach(row -> Arrays.fill(row, '.'));
    for (int wall = 0; wall < 40; wall++) {
      int x = random.nextInt(SIDE);
      int y = random.nextInt(SIDE);
      for (int i = 0, length = random.nextInt(20); i <= length; i++) {
        cells[(y + i * (wall % 2)) % SIDE][(x + i * (1 - wall % 2)) % SIDE] = '@';
      }
    }
    LiveMap map =
        TestMaps.live(TestMaps.grid(moves, Arrays.stream(cells).map(String::new).toList()));

    assertThat(landmarkBytes(map)).isPositive();
    checkRoutes(map.network());
    checkRoutes(map.network(map.layout().profile(0.6)));
  }

  private void checkRoutes(Network network) {
    int[] open = IntStream.range(0, network.nodeCount()).filter(network::isOpen).toArray();
    for (int goals = 0; goals < 5; goals++) {
      int goal = open[random.nextInt(open.length)];
      long[] expected = PlainDijkstra.weightsTo(network, goal);
      for (int starts = 0; starts < 40; starts++) {
        int start = open[random.nextInt(open.length)];
        SearchResult result =
            searcher.find(Algorithm.JPS, Heuristic.AUTO, new SearchQuery(network, start, goal));
        long weight =
            result instanceof SearchResult.Found found
                ? network.weight(found.path(), 0)
                : Network.NO_WAY;
        assertThat(weight).as("from %d to %d", start, goal).isEqualTo(expected[start]);
      }
    }
  }

  private static long landmarkBytes(LiveMap map) {
    return JumpPointLandmarks.of((LiveGridNetwork) map.network()).bytes();
  }
}
