package dev.wayfield.routing.table;

import static dev.wayfield.map.TestMaps.box;
import static dev.wayfield.map.TestMaps.cell;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.events.Moves;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DistanceTableTest {
  private final TableBuilder builder = new TableBuilder();

  @ParameterizedTest
  @EnumSource
  void repairedEqualsRebuiltAndPlainDijkstra(MapKind kind) {
    RandomMap.forSeeds(kind, 30, 16, map -> checkThroughEdits(map, 0));
    RandomMap.forSeeds(kind, 2, 100, map -> checkThroughEdits(map, 0));
  }

  @ParameterizedTest
  @EnumSource(names = ".*GRID", mode = EnumSource.Mode.MATCH_ALL)
  void soItDoesForAnAgentWithARadius(MapKind kind) {
    RandomMap.forSeeds(kind, 12, 30, map -> checkThroughEdits(map, 0.6));
  }

  private void checkThroughEdits(RandomMap map, double radius) {
    Network network = map.map().network(map.map().layout().profile(radius));
    int[] goals = map.someNodes(3);
    var table = new DistanceTable(network, goals, builder);
    for (int round = 0; round < 15; round++) {
      long[] before = weights(table);
      IntStream.rangeClosed(0, map.random().nextInt(2)).forEach(unused -> map.edit());
      var rewritten = new BitSet();
      boolean repaired = table.catchUp(rewritten::set);

      long[] expected = PlainDijkstra.weightsTo(network, goals);
      var rebuilt = new DistanceTable(network, goals, builder);
      assertArrayEquals(expected, weights(rebuilt), "rebuilt");
      assertArrayEquals(expected, weights(table), "repaired");
      for (int node = 0; node < expected.length && repaired; node++) {
        assertTrue(expected[node] >= before[node] || rewritten.get(node), "a gain went untold");
      }
      for (int start : map.openNodes(3)) {
        if (expected[start] < Network.NO_WAY) {
          int[] path = table.pathFrom(start);
          assertEquals(expected[start], network.weight(path, 0));
          assertTrue(IntSets.contains(goals, path[path.length - 1]));
          assertArrayEquals(rebuilt.pathFrom(start), path);
        }
      }
    }
  }

  @Test
  void repairsASmallChangeAndGivesUpOnAGreatOne() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 200, 200);
    var table = new DistanceTable(map.network(), new int[] {cell(map, 0, 0)}, builder);

    TestMaps.block(map, box(150, 60, 150, 60));
    assertTrue(table.catchUp(node -> {}));
    assertEquals(1, builder.builds());

    TestMaps.block(map, box(0, 2, 20, 2));
    assertFalse(table.catchUp(node -> {}));
    assertMatchesReference(table);
  }

  @Test
  void repairsThousandsOfCellsAtOnce() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 300, 300);
    var table = new DistanceTable(map.network(), new int[] {cell(map, 0, 0)}, builder);
    for (double factor : new double[] {3, 0.5}) {
      TestMaps.cost(map, box(250, 250, 299, 299), factor);
      assertTrue(table.catchUp(node -> {}));
      assertMatchesReference(table);
    }
  }

  @Test
  void widensWhenAWeightOutgrowsFourBytes() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 3000, 1);
    var table = new DistanceTable(map.network(), new int[] {cell(map, 0, 0)}, builder);
    assertEquals(4L * map.layout().nodeCount(), table.bytes());

    TestMaps.cost(map, box(2900, 0, 2999, 0), 9999.99);
    assertTrue(table.catchUp(node -> {}));
    assertEquals(8L * map.layout().nodeCount(), table.bytes());
    assertMatchesReference(table);
  }

  @Test
  void widensOnAUniformGridWithAVeryLongWay() {
    int width = 2200;
    int lanes = 1001;
    LiveMap map = TestMaps.serpentine(width, lanes);
    var table = new DistanceTable(map.network(), new int[] {cell(map, 0, 0)}, builder);

    long weight = table.weightFrom(cell(map, width - 1, 2 * lanes - 1));
    assertEquals(lanes * (width + 1) - 1, map.network().cost(weight));
    assertEquals(8L * map.layout().nodeCount(), table.bytes());
  }

  private static void assertMatchesReference(DistanceTable table) {
    assertArrayEquals(PlainDijkstra.weightsTo(table.network(), table.goals()), weights(table));
  }

  private static long[] weights(DistanceTable table) {
    return IntStream.range(0, table.network().nodeCount()).mapToLong(table::weightFrom).toArray();
  }
}
