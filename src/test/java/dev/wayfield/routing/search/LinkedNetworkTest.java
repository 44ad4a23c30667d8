package dev.wayfield.routing.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.BuildingModel;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.UniformCells;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Searches and tables on maps with links and one-way areas, as edits come and go. */
class LinkedNetworkTest {
  private static final long TIMES = Long.getLong("wayfield.seeds.times", 1);

  private final Searcher searcher = new Searcher();
  private final TableBuilder builder = new TableBuilder();

  @Test
  void aBuildingHasTheArcsThatTheManualGivesIt() {
    for (long seed = 0; seed < 40 * TIMES; seed++) {
      var model = new BuildingModel(seed, 8);
      LiveMap map = TestMaps.live(model.definition());
      for (int edits = 0; edits < 15; edits++) {
        map.edit(List.of(model.edit()), 1);
        BuildingModel.Cell start = model.anyCell();
        BuildingModel.Cell goal = model.anyCell();
        if (model.isOpen(start)) {
          Network network = map.network();
          long weight =
              PlainDijkstra.weightsTo(network, map.layout().locate(model.place(goal)))[
                  map.layout().locate(model.place(start))];
          assertThat(network.cost(weight))
              .as("seed %s", seed)
              .isCloseTo(
                  model.costsFrom(start).getOrDefault(goal, Double.POSITIVE_INFINITY),
                  within(1e-4));
        }
      }
    }
  }

  @Test
  void smallBuildingsMatchPlainDijkstra() {
    for (long seed = 0; seed < 30 * TIMES; seed++) {
      checkBuilding(seed, 12, List.of(Algorithm.values()));
    }
  }

  @Test
  void largeBuildingsMatchPlainDijkstraAndKeepTheirFastPaths() {
    long seeds = 12 * TIMES;
    long fast =
        LongStream.range(0, seeds)
            .filter(seed -> checkBuilding(seed, 70, List.of(Algorithm.AUTO)))
            .count();
    assertThat(fast).isGreaterThan(seeds / 3);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROAD_GRAPH", "COUNTRY_ROADS", "ABSTRACT_GRAPH", "WEIGHTED_GRID"})
  void otherMapsMatchPlainDijkstra(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        10,
        24,
        random -> {
          LiveMap map = random.map();
          var table = new DistanceTable(map.network(), random.someNodes(2), builder);
          for (int round = 0; round < 10; round++) {
            random.edit();
            // Some rounds lay more links than the estimate takes one by one.
            for (int edits = round == 6 ? 80 : 2; edits > 0; edits--) {
              editAtRandom(random, kind, "e" + random.random().nextInt(round < 6 ? 6 : 60));
            }
            check(table, random::anyNode, List.of(Algorithm.values()));
          }
        });
  }

  private static void editAtRandom(RandomMap random, MapKind kind, String name) {
    Layout layout = random.map().layout();
    int from = random.anyNode();
    int to = random.anyNode();
    int choice = random.random().nextInt(6);
    var edit = Edit.newBuilder().setName(name).setOp(Op.LIFT);
    if (choice == 0 && kind != MapKind.ABSTRACT_GRAPH) {
      edit.setOp(Op.ONE_WAY)
          .setArea(random.anyArea())
          .setHeading(360 * random.random().nextDouble());
    } else if (choice > 1 && from != to) {
      edit.setOp(Op.LINK)
          .setFrom(layout.place(from))
          .setTo(layout.place(to))
          .setOneWay(choice == 2);
      edit.setCost(0.7 * random.random().nextInt(8));
    }
    random.map().edit(List.of(edit.build()), 1);
  }

  /** Returns whether the grid is no longer plain, and yet on the fast paths. */
  private boolean checkBuilding(long seed, int side, List<Algorithm> algorithms) {
    var model = new BuildingModel(seed, side);
    LiveMap map = TestMaps.live(model.definition());
    IntSupplier anyNode = () -> map.layout().locate(model.place(model.anyCell()));
    var network = (GridNetwork) map.network(map.layout().profile(seed % 5 == 4 ? 0.6 : 0));
    var table = new DistanceTable(network, new int[] {anyNode.getAsInt()}, builder);
    for (int round = 0; round < 12; round++) {
      map.edit(round % 3 == 0 ? List.of(model.edit(), model.edit()) : List.of(model.edit()), 1);
      try {
        check(table, anyNode, algorithms);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ", round " + round + ": " + e.getMessage(), e);
      }
    }
    return !network.isPlain() && UniformCells.serves(network);
  }

  private void check(DistanceTable table, IntSupplier anyNode, List<Algorithm> algorithms) {
    Network network = table.network();
    long[] expected = PlainDijkstra.weightsTo(network, table.goals());
    table.catchUp();
    assertThat(weights(table)).as("repaired").isEqualTo(expected);
    assertThat(weights(new DistanceTable(network, table.goals(), builder)))
        .as("built")
        .isEqualTo(expected);
    for (int start : IntStream.generate(anyNode).limit(6).filter(network::isOpen).toArray()) {
      boolean reaches = expected[start] < Network.NO_WAY;
      if (reaches) {
        assertThat(weight(network, table.pathFrom(start))).isEqualTo(expected[start]);
      }
      if (reaches || Connectivity.isKnown(network)) {
        assertThat(Connectivity.isCutOff(network, start, table.goals())).isEqualTo(!reaches);
      }
      for (Algorithm algorithm : algorithms) {
        for (Heuristic heuristic :
            algorithm == Algorithm.ASTAR ? List.of(Heuristic.values()) : List.of(Heuristic.AUTO)) {
          SearchResult result =
              searcher.find(algorithm, heuristic, new SearchQuery(network, start, table.goals()));
          long weight =
              result instanceof SearchResult.Found found
                  ? weight(network, found.path())
                  : Network.NO_WAY;
          assertThat(weight < Network.NO_WAY).as("%s finds a route", algorithm).isEqualTo(reaches);
          if (Searcher.isExact(algorithm, heuristic, network)) {
            assertThat(weight).as("%s with %s", algorithm, heuristic).isEqualTo(expected[start]);
          }
        }
      }
    }
  }

  private static long[] weights(DistanceTable table) {
    return IntStream.range(0, table.network().nodeCount()).mapToLong(table::weightFrom).toArray();
  }

  private static long weight(Network network, int[] path) {
    long[] hops =
        IntStream.range(1, path.length)
            .mapToLong(i -> network.weight(path[i - 1], path[i]))
            .toArray();
    assertThat(hops).doesNotContain(Network.NO_WAY);
    return Arrays.stream(hops).sum();
  }
}
