package dev.wayfield.routing.search.hubs;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.TestMaps.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.SharedData;
import dev.wayfield.events.Moves;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.map.Layout;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult.Found;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.tools.sim.MapGenerator;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HubRouterTest {
  private final Searcher searcher = new Searcher();

  /** Two regions, with their hubs at 5 and 17. The goal is in a niche on the way to the second. */
  private final LiveMap corridor =
      TestMaps.drawn(
          "........................", //
          "@@@@@@@@@@@@@.@@@@@@@@@@");

  private final int farEnd = cell(corridor, 0, 0);
  private final int niche = cell(corridor, 13, 1);

  @Test
  void turnsOffWherePlainHubRoutingWouldWalkPastTheGoal() {
    assertThat(columns(plainHubRoute(farEnd, niche)))
        .endsWith(13, 14, 15, 16, 17, 16, 15, 14, 13, 13);
    assertThat(columns(find(Algorithm.HUBS, corridor.network(), farEnd, niche).path()))
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 13);
  }

  @Test
  void doesNotSetOutForItsHubOnlyToComeBack() {
    assertThat(columns(plainHubRoute(niche, farEnd))).startsWith(13, 13, 14, 15, 16, 17, 16, 15);
    assertThat(columns(find(Algorithm.HUBS, corridor.network(), niche, farEnd).path()))
        .containsExactly(13, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  }

  /** Up to one hub, across to the other, and down: the tables as they stand. */
  private int[] plainHubRoute(int start, int goal) {
    HubTables tables = HubTables.of(corridor.network());
    HubRegions regions = tables.regions();
    int[] across = tables.linksFrom(regions.hubOf(start))[0].path();
    int[] between = Arrays.copyOfRange(across, 1, across.length - 1);
    return ArrayUtils.addAll(
        ArrayUtils.addAll(regions.pathToHub(start), between), regions.pathFromHub(goal));
  }

  private int[] columns(int[] path) {
    return IntStream.of(path).map(node -> (int) corridor.layout().x(node)).toArray();
  }

  @Test
  void anEditRedoesOnlyTheRegionItTouchesAndTheLinksAroundIt() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 120, 120);
    HubTables tables = HubTables.of(map.network());
    tables.complete();
    int farHub = tables.regions().hubOf(cell(map, 90, 66));
    HubLink[] farLinks = tables.linksFrom(farHub);
    assertThat(tables.regions().computations()).isEqualTo(100);

    TestMaps.block(map, box(64, 64, 67, 67));
    HubTables.of(map.network()).complete();

    assertThat(tables.regions().computations()).isEqualTo(101);
    assertThat(tables.linksFrom(farHub)).isSameAs(farLinks);
  }

  @Test
  void humanIsPerfectToTheSecondHubAndFromTheLastButOne() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 72, 12);
    Network network = map.network();
    int start = cell(map, 0, 11);
    int goal = cell(map, 71, 0);
    int second = HubTables.of(network).regions().hubOf(cell(map, 12, 0));
    int lastButOne = HubTables.of(network).regions().hubOf(cell(map, 48, 0));

    int[] path = find(Algorithm.HUMAN, network, start, goal).path();

    var byTables = IntArrayList.wrap(find(Algorithm.HUBS, network, second, lastButOne).path());
    int first = ArrayUtils.indexOf(path, second);
    int last = ArrayUtils.indexOf(path, lastButOne);
    assertThat(network.weight(Arrays.copyOf(path, first + 1), 0))
        .isEqualTo(PlainDijkstra.weightsTo(network, second)[start]);
    assertThat(Arrays.copyOfRange(path, first, last + 1)).isEqualTo(byTables.toIntArray());
    assertThat(network.weight(path, last))
        .isEqualTo(PlainDijkstra.weightsTo(network, goal)[lastButOne]);
  }

  @Test
  void humanIsPerfectAllTheWayWithTooFewHubs() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 36, 12);
    int start = cell(map, 0, 0);
    int goal = cell(map, 35, 0);

    assertThat(cost(Algorithm.HUMAN, map.network(), start, goal)).isEqualTo(35);
    assertThat(cost(Algorithm.HUBS, map.network(), start, goal)).isGreaterThan(35);
  }

  @ParameterizedTest
  @ValueSource(strings = {"den520d", "lak303d", "brc202d", "Berlin_0_256"})
  void humanIsWithinFivePercentOfPublishedLengthsAndNoDearerThanHubs(String name) {
    Layout layout = MapFiles.read(SharedData.path("movingai/" + name + ".map")).layout();
    List<ScenarioRow> rows = ScenarioRow.read(SharedData.path("movingai/" + name + ".map.scen"));
    Network network = new LiveMap(layout).network();

    assertThat(meanRatio(Algorithm.HUMAN, network, rows))
        .isBetween(1.0, 1.05)
        .isLessThan(meanRatio(Algorithm.HUBS, network, rows));
  }

  @Test
  void bothExpandUnderATenthOfWhatAStarDoesOnALongRoute() {
    LiveMap map = TestMaps.live(MapGenerator.ROOMS.generate(1));
    int start = cell(map, 2, 2);
    int goal = cell(map, 118, 70);
    long byAStar = find(Algorithm.ASTAR, map.network(), start, goal).expanded();

    assertThat(find(Algorithm.HUBS, map.network(), start, goal).expanded())
        .isLessThan(byAStar / 10);
    assertThat(find(Algorithm.HUMAN, map.network(), start, goal).expanded())
        .isLessThan(byAStar / 10);
  }

  private double meanRatio(Algorithm algorithm, Network network, List<ScenarioRow> rows) {
    Layout layout = network.layout();
    return rows.stream()
        .mapToDouble(
            row ->
                cost(algorithm, network, layout.locate(row.from()), layout.locate(row.to()))
                    / row.length())
        .average()
        .orElseThrow();
  }

  private double cost(Algorithm algorithm, Network network, int start, int goal) {
    return network.cost(network.weight(find(algorithm, network, start, goal).path(), 0));
  }

  private Found find(Algorithm algorithm, Network network, int start, int goal) {
    return (Found) searcher.find(algorithm, Heuristic.AUTO, new SearchQuery(network, start, goal));
  }
}
