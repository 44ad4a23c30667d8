package dev.wayfield.routing.table;

import static dev.wayfield.map.TestMaps.cell;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.events.Moves;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChaseTableTest {
  private final TableBuilder builder = new TableBuilder();

  @ParameterizedTest
  @EnumSource
  void leadsToAWanderingTargetAsANewTableWould(MapKind kind) {
    RandomMap.forSeeds(kind, 8, 50, this::chase);
  }

  private void chase(RandomMap map) {
    Network network = map.network();
    var table = new ChaseTable(network, builder);
    int target = map.anyNode();
    int anchor = target;
    for (int round = 0; round < 20; round++) {
      if (round % 3 == 2) {
        map.edit();
      }
      target = wander(map, target);
      if (!network.isOpen(target)) {
        continue;
      }
      var fresh = new ChaseTable(network, new TableBuilder());
      int expectedAnchor = fresh.aim(target, anchor);
      anchor = table.aim(target, anchor);
      assertEquals(expectedAnchor, anchor);
      long[] cheapest = PlainDijkstra.weightsTo(network, target);
      for (int start : map.openNodes(4)) {
        assertEquals(fresh.leadsFrom(start), table.leadsFrom(start));
        assertEquals(fresh.isExactFrom(start), table.isExactFrom(start));
        if (table.leadsFrom(start)) {
          assertArrayEquals(fresh.pathFrom(start), table.pathFrom(start));
          checkRoute(table, start, target, cheapest[start]);
        } else if (network.layout().isTwoWay() || table.isExactFrom(start)) {
          assertEquals(Network.NO_WAY, cheapest[start]);
        }
      }
    }
  }

  private static void checkRoute(ChaseTable table, int start, int target, long cheapest) {
    int[] path = table.pathFrom(start);
    long weight = table.network().weight(path, 0);
    assertEquals(target, path[path.length - 1]);
    assertEquals(path.length, IntStream.of(path).distinct().count());
    assertTrue(table.isExactFrom(start) ? weight == cheapest : weight < Network.NO_WAY);
    for (int i = 1; i < path.length; i++) {
      assertTrue(table.isGoodStep(path[i - 1], path[i]));
    }
  }

  /** A few steps at random, or a leap from a dead end. */
  private static int wander(RandomMap map, int from) {
    var arcs = new ArcBuffer();
    int node = from;
    for (int step = map.random().nextInt(12); step > 0; step--) {
      map.network().arcsFrom(node, arcs);
      node = arcs.count() == 0 ? map.anyNode() : arcs.node(map.random().nextInt(arcs.count()));
    }
    return node;
  }

  @Test
  void mostStepsOfTheTargetBuildNoTable() {
    LiveMap map = TestMaps.openGround(Moves.OCTILE, 256, 256);
    var table = new ChaseTable(map.network(), builder);
    int anchor = cell(map, 50, 128);
    for (int x = 50; x < 200; x++) {
      anchor = table.aim(cell(map, x, 128), anchor);
      assertTrue(table.leadsFrom(cell(map, 0, 0)));
    }
    assertTrue(builder.builds() <= 150 / 20, builder.builds() + " builds");
  }
}
