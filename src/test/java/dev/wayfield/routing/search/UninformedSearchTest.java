package dev.wayfield.routing.search;

import static dev.wayfield.map.TestMaps.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Moves;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UninformedSearchTest {
  @ParameterizedTest
  @EnumSource(names = {"OCTILE", "FOUR"})
  void twoWavesExpandAboutHalfAsManyNodesAsOneOnOpenGround(Moves moves) {
    LiveMap map = TestMaps.openGround(moves, 300, 300);
    var query = new SearchQuery(map.network(), cell(map, 150, 150), cell(map, 230, 180));

    SearchResult.Found one = find(Algorithm.BFS, query);
    SearchResult.Found two = find(Algorithm.BIDIRECTIONAL_BFS, query);

    assertThat(two.path()).hasSameSizeAs(one.path());
    assertThat((double) two.expanded() / one.expanded()).isBetween(0.45, 0.55);
  }

  @Test
  void depthFirstWalksAMillionCellsDeep() {
    LiveMap map = TestMaps.serpentine(1000, 1001);
    var query = new SearchQuery(map.network(), cell(map, 0, 0), cell(map, 999, 2001));

    assertThat(find(Algorithm.DFS, query).path().length).isEqualTo(1001 * 1001);
  }

  @Test
  void breadthFirstCountsStepsAndNotCosts() {
    LiveMap map = TestMaps.drawn(".999.", ".@@@.", ".....");
    var query = new SearchQuery(map.network(), cell(map, 0, 0), cell(map, 4, 0));

    assertThat(find(Algorithm.BFS, query).path()).hasSize(5);
    assertThat(find(Algorithm.DIJKSTRA, query).path()).hasSize(9);
  }

  private static SearchResult.Found find(Algorithm algorithm, SearchQuery query) {
    return (SearchResult.Found) new Searcher().find(algorithm, Heuristic.AUTO, query);
  }
}
