package dev.wayfield.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wayfield.map.AsJGraphT;
import dev.wayfield.map.MapKind;
import dev.wayfield.map.Network;
import dev.wayfield.map.PlainDijkstra;
import dev.wayfield.map.Profile;
import dev.wayfield.map.RandomMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ComponentsTest {
  @ParameterizedTest
  @EnumSource
  void agreeWithJGraphTThroughEdits(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        12,
        14,
        map -> {
          for (int round = 0; round < 15; round++) {
            Components components = Components.of(map.network());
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
              assertEquals(reachable, Reach.from(network, start).test(goal));
              if (reachable || Reach.isKnown(network)) {
                assertEquals(!reachable, Reach.isCutOff(network, start, new int[] {goal}));
              }
            }
          }
        });
  }
}
