package dev.wayfield.routing.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackedRouteTest {
  @ParameterizedTest
  @EnumSource(names = {"OCTILE_GRID", "FOUR_WAY_GRID", "ROAD_GRAPH"})
  void comesBackWholeAndKnowsWhatItPasses(MapKind kind) {
    RandomMap.forSeeds(kind, 40, 80, PackedRouteTest::check);
  }

  @Test
  void refusesCellsThatAreNotNeighboursRatherThanStoreWhatCannotBeRead() {
    LiveMap map = TestMaps.drawn("...");
    int[] cells = {TestMaps.cell(map, 0, 0), TestMaps.cell(map, 2, 0)};
    var route = new Route(List.of(new NodeLeg(map.layout(), cells)), false, 0);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> PackedRoute.pack(route, map.layout(), new Packer()));
  }

  private static void check(RandomMap map) {
    Layout layout = map.network().layout();
    var table = new DistanceTable(map.network(), map.someNodes(2), new TableBuilder());
    List<Leg> legs = new ArrayList<>();
    for (int start : map.openNodes(3)) {
      if (table.weightFrom(start) < Network.NO_WAY) {
        legs.add(new NodeLeg(layout, table.pathFrom(start)));
      }
    }
    var out = new Packer();
    PackedRoute.pack(new Route(legs, true, 2), layout, out);

    Route unpacked = PackedRoute.unpack(new Unpacker(out.toBytes(), 0), layout);
    assertThat(unpacked.hasExitLeg()).isTrue();
    assertThat(unpacked.viaPassed()).isEqualTo(2);
    assertThat(unpacked.legs())
        .map(Leg::nodes)
        .containsExactlyElementsOf(legs.stream().map(Leg::nodes).toList());

    for (int round = 0; round < 50; round++) {
      int[] nodes = map.someNodes(9);
      boolean passes =
          legs.stream()
              .flatMapToInt(leg -> Arrays.stream(leg.nodes()))
              .anyMatch(node -> IntSets.contains(nodes, node));
      assertThat(PackedRoute.mayPass(new Unpacker(out.toBytes(), 0), layout, nodes))
          .isEqualTo(layout instanceof GridLayout ? passes : !legs.isEmpty());
    }
  }
}
