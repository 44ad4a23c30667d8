package dev.wayfield.routing.connectivity;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wayfield.map.AsJGraphT;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.Profile;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.network.Network;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectedComponentsTest {
  @ParameterizedTest
  @EnumSource
  void agreeWithJGraphTThroughEdits(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        12,
        14,
        map -> {
          for (int round = 0; round < 15; round++) {
            ConnectedComponents components = ConnectedComponents.of(map.network());
            List<Set<Integer>> expected =
                new ConnectivityInspector<>(AsJGraphT.of(map.network())).connectedSets();
            assertEquals(expected.size(), components.count());
            for (Set<Integer> set : expected) {
              int member = set.iterator().next();
              for (int node = 0; node < map.network().nodeCount(); node++) {
                assertEquals(set.contains(node), components.areJoined(member, node));
              }
            }
            IntStream.rangeClosed(0, map.random().nextInt(3)).forEach(unused -> map.edit());
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void reachNeverDeniesARouteThatExists(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        20,
        14,
        map -> {
          map.edit();
          for (Network network :
              List.of(map.network(), map.map().avoiding(map.anyArea(), Profile.POINT))) {
            int goal = map.anyNode();
            long[] weights = PlainDijkstra.weightsTo(network, goal);
            for (int start : IntStream.of(map.openNodes(8)).filter(network::isOpen).toArray()) {
              boolean reachable = weights[start] < Network.NO_WAY;
              assertEquals(reachable, Connectivity.from(network, start).test(goal));
              if (reachable || Connectivity.isKnown(network)) {
                assertEquals(!reachable, Connectivity.isCutOff(network, start, new int[] {goal}));
              }
            }
          }
        });
  }
}
