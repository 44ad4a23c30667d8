package dev.wayfield.routing.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.events.Moves;
import dev.wayfield.map.ArcStates;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.AlgorithmChoices;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Searches and tables between weighted seeds, on nodes and on arcs, against plain Dijkstra. */
class StateNetworkTest {
  private final Searcher searcher = new Searcher();
  private final TableBuilder builder = new TableBuilder();

  @ParameterizedTest
  @EnumSource
  void everyAlgorithmRoutesBetweenSeeds(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        15,
        12,
        map -> {
          for (StateNetwork states : List.of(map.network(), new ArcStates(map.network()))) {
            for (int round = 0; round < 3; round++) {
              Seeds starts = someSeeds(states, map.random()).openIn(states);
              Seeds goals = someSeeds(states, map.random());
              checkSearches(new SearchQuery(states, starts, goals, node -> {}));
              map.edit();
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void builtAndRepairedTablesLeadToSeeds(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        15,
        12,
        map -> {
          for (StateNetwork states : List.of(map.network(), new ArcStates(map.network()))) {
            Seeds goals = someSeeds(states, map.random());
            var table = new DistanceTable(states, goals, builder);
            for (int round = 0; round < 8; round++) {
              checkTable(table, states, goals);
              map.edit();
              table.catchUp();
            }
          }
        });
    assertThat(builder.repairs()).isPositive();
  }

  @Test
  void tableOnArcsIsRepairedAfterASmallChange() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 30, 30);
    var states = new ArcStates(map.network());
    var into = new ArcBuffer();
    map.network().arcsInto(TestMaps.cell(map, 0, 0), into);
    Seeds goals = Seeds.weighted(new int[] {into.id(0)}, new long[] {7});
    var table = new DistanceTable(states, goals, builder);

    TestMaps.block(map, TestMaps.box(26, 20, 26, 20));

    assertThat(table.catchUp(state -> {})).isTrue();
    checkTable(table, states, goals);
  }

  @Test
  void routePassesAGoalWhoseSeedCostsMoreThanGoingOn() {
    LiveMap map = TestMaps.drawn("....");
    int[] cells = IntStream.range(0, 4).map(x -> TestMaps.cell(map, x, 0)).toArray();
    long step = map.network().weight(cells[0], cells[1]);
    Seeds goals = Seeds.weighted(new int[] {cells[1], cells[3]}, new long[] {3 * step, step - 1});
    var query = new SearchQuery(map.network(), Seeds.of(cells[0]), goals, node -> {});

    var found = (SearchResult.Found) searcher.find(Algorithm.AUTO, Heuristic.AUTO, query);

    assertThat(found.path()).isEqualTo(cells);
    assertThat(new DistanceTable(map.network(), goals, builder).pathFrom(cells[0]))
        .isEqualTo(cells);
  }

  @Test
  void seedsMustBeSortedAndHaveUsableWeights() {
    assertThatThrownBy(() -> Seeds.weighted(new int[] {2, 1}, new long[] {0, 0}))
        .hasMessage("state 1 is out of order");
    assertThatThrownBy(() -> Seeds.weighted(new int[] {1}, new long[] {-1}))
        .hasMessage("state 1 has the weight -1");
    assertThatThrownBy(() -> Seeds.weighted(new int[] {1}, new long[0]))
        .hasMessage("each seed needs one weight");
  }

  private void checkSearches(SearchQuery query) {
    StateNetwork states = query.states();
    Seeds starts = query.startSeeds();
    Seeds goals = query.goalSeeds();
    long[] weights = PlainDijkstra.weightsTo(states, goals);
    long[] steps = PlainDijkstra.stepsTo(states, goals.states());
    long least = least(starts, start -> starts.weightOf(start) + weights[start]);
    long fewestSteps = least(starts, start -> steps[start]);
    if (searcher.find(query, state -> weights[state]) instanceof SearchResult.Found found) {
      int[] path = found.path();
      assertEquals(least, starts.weightOf(path[0]) + weight(states, path, goals), "exact estimate");
    } else {
      assertEquals(Network.NO_WAY, least);
    }
    AlgorithmChoices.forEach(
        (algorithm, heuristic) -> {
          String choice = algorithm + " with " + heuristic;
          SearchResult result = searcher.find(algorithm, heuristic, query);
          assertEquals(least < Network.NO_WAY, result instanceof SearchResult.Found, choice);
          if (result instanceof SearchResult.Found found) {
            int[] path = found.path();
            assertTrue(starts.contains(path[0]), choice);
            long weight = starts.weightOf(path[0]) + weight(states, path, goals);
            if (Searcher.isExact(algorithm, heuristic, states.nodes())) {
              assertEquals(least, weight, choice);
            }
            if (algorithm == Algorithm.BFS || algorithm == Algorithm.BIDIRECTIONAL_BFS) {
              assertEquals(fewestSteps, path.length - 1, choice);
            }
          }
        });
  }

  private static void checkTable(DistanceTable table, StateNetwork states, Seeds goals) {
    long[] expected = PlainDijkstra.weightsTo(states, goals);
    for (int state = 0; state < expected.length; state++) {
      assertEquals(expected[state], table.weightFrom(state));
      if (expected[state] < Network.NO_WAY && state % 7 == 0) {
        assertEquals(expected[state], weight(states, table.pathFrom(state), goals));
      }
    }
  }

  /**
   * The weight of a path with its goal's seed. It fails unless the path is open and ends at one.
   */
  private static long weight(StateNetwork states, int[] path, Seeds goals) {
    assertTrue(goals.contains(path[path.length - 1]));
    long sum = goals.weightOf(path[path.length - 1]);
    var arcs = new ArcBuffer();
    for (int i = 1; i < path.length; i++) {
      int next = path[i];
      states.arcsFrom(path[i - 1], arcs);
      sum +=
          IntStream.range(0, arcs.count())
              .filter(arc -> arcs.node(arc) == next)
              .mapToLong(arcs::weight)
              .min()
              .orElseThrow();
    }
    return sum;
  }

  private static long least(Seeds seeds, IntToLongFunction value) {
    return IntStream.of(seeds.states()).mapToLong(value).reduce(Network.NO_WAY, Math::min);
  }

  /** Up to four open states. Their weights are of the size of routes, so they change the winner. */
  private static Seeds someSeeds(StateNetwork states, Random random) {
    int[] open = IntStream.range(0, states.stateCount()).filter(states::isOpen).toArray();
    if (open.length == 0) {
      return Seeds.of();
    }
    int[] chosen =
        random
            .ints(1 + random.nextInt(4), 0, open.length)
            .map(i -> open[i])
            .sorted()
            .distinct()
            .toArray();
    long longestRoute =
        LongStream.of(PlainDijkstra.weightsTo(states, Seeds.of(chosen)))
            .filter(weight -> weight < Network.NO_WAY)
            .reduce(1, Math::max);
    return Seeds.weighted(
        chosen,
        random
            .longs(chosen.length, -longestRoute / 2, 2 * longestRoute)
            .map(w -> Math.max(0, w))
            .toArray());
  }
}
